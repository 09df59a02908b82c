AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/harness -I$(srcdir)/bench $(DEPS_CFLAGS) $(CUDA_CPPFLAGS) \
	-isystem $(srcdir)/harness/gpu/cupti-shim -DSOURCE_DIR='"$(abs_srcdir)"' -DPKGDATADIR='"$(pkgdatadir)"' \
	-DPKGLIBEXECDIR='"$(pkglibexecdir)"' -DCUDA_ROOTS='"$(CUDA_ROOTS)"'
AM_CFLAGS = -std=gnu11 $(WARNINGS) $(SANITIZERS)
LDADD = libwarpmark.a $(DEPS_LIBS) -ldl -lm

bin_PROGRAMS = warpmark
warpmark_SOURCES = \
	harness/cli/commands.h harness/cli/compare.c harness/cli/doctor.c harness/cli/hunt.c harness/cli/hunt.h \
	harness/cli/list.c harness/cli/main.c harness/cli/measure.c harness/cli/options.c harness/cli/options.h \
	harness/cli/order.c harness/cli/order.h harness/cli/output.c harness/cli/output.h harness/cli/report.c

noinst_LIBRARIES = libwarpmark.a
libwarpmark_a_SOURCES = \
	harness/audit/audit.c harness/audit/audit.h harness/audit/disassemble.c harness/audit/disassemble.h \
	harness/audit/loop.c harness/audit/loop.h harness/audit/sass.c harness/audit/sass.h harness/base/base.c \
	harness/base/base.h harness/base/child.c harness/base/child.h harness/base/interrupt.c \
	harness/base/interrupt.h harness/base/library.c harness/base/library.h harness/base/paths.c \
	harness/base/paths.h harness/base/progress.c harness/base/progress.h harness/base/stats.c \
	harness/base/stats.h harness/catalog/axes.c harness/catalog/axes.h harness/catalog/benchmark.c \
	harness/catalog/benchmark.h harness/catalog/case.c harness/catalog/case.h harness/catalog/checks.c \
	harness/catalog/checks.h harness/catalog/expression.c harness/catalog/notes.c harness/catalog/notes.h \
	harness/catalog/plan.c harness/catalog/plan.h harness/catalog/rates.c harness/catalog/rates.h \
	harness/catalog/select.c harness/catalog/select.h harness/catalog/subject.h harness/chart/axis.c \
	harness/chart/axis.h harness/chart/bar_text.c harness/chart/bar_text.h harness/chart/bars.c \
	harness/chart/bars.h harness/chart/chart.c harness/chart/chart.h harness/chart/choose.c \
	harness/chart/choose.h harness/chart/errors.c harness/chart/errors.h harness/chart/heat.c \
	harness/chart/heat.h harness/chart/lines.c harness/chart/lines.h harness/chart/panels.c \
	harness/chart/panels.h harness/chart/render.c harness/chart/render.h harness/chart/script.c \
	harness/chart/script.h harness/compare/comparison.c harness/compare/comparison.h \
	harness/compare/pairing.c harness/compare/pairing.h harness/compare/verdict.c harness/compare/verdict.h \
	harness/compile/binary.c harness/compile/binary.h harness/compile/build.c harness/compile/build.h \
	harness/compile/cache.c harness/compile/cache.h harness/compile/compiler.c harness/compile/compiler.h \
	harness/compile/header.c harness/compile/header.h harness/compile/jit.c harness/compile/jit.h \
	harness/compile/kernels.c harness/compile/kernels.h harness/compile/nvcc.c harness/compile/nvrtc.c \
	harness/compile/pool.c harness/compile/pool.h harness/compile/reference.c harness/compile/reference.h \
	harness/compile/source.c harness/compile/source.h harness/compile/toolkit.c harness/compile/toolkit.h \
	harness/gpu/accuracy.c harness/gpu/client.c harness/gpu/client.h harness/gpu/contention.c \
	harness/gpu/counters.h harness/gpu/driver.c harness/gpu/driver.h harness/gpu/events.c \
	harness/gpu/events.h harness/gpu/history.c harness/gpu/history.h harness/gpu/launch.c \
	harness/gpu/launch.h harness/gpu/loops.c harness/gpu/loops.h harness/gpu/oracle.c harness/gpu/oracle.h \
	harness/gpu/protocol.h harness/gpu/records.h harness/gpu/samples.c harness/gpu/samples.h \
	harness/gpu/sensors.c harness/gpu/sensors.h harness/gpu/sweep.c harness/gpu/timing.c harness/gpu/timing.h \
	harness/gpu/verify.c harness/gpu/verify.h harness/gpu/worker.c harness/report/accuracy.c \
	harness/report/accuracy.h harness/report/across.c harness/report/across.h harness/report/break_even.c \
	harness/report/break_even.h harness/report/collection.c harness/report/collection.h \
	harness/report/contrast.c harness/report/contrast.h harness/report/csv.c harness/report/csv.h \
	harness/report/details.c harness/report/details.h harness/report/document.c harness/report/document.h \
	harness/report/findings.c harness/report/findings.h harness/report/folder.c harness/report/folder.h \
	harness/report/labels.c harness/report/labels.h harness/report/listing.c harness/report/listing.h \
	harness/report/machines.c harness/report/machines.h harness/report/page.c harness/report/page.h \
	harness/report/pattern.c harness/report/pattern.h harness/report/provenance.c harness/report/provenance.h \
	harness/report/ranking.c harness/report/ranking.h harness/report/reading.c harness/report/reading.h \
	harness/report/remarks.c harness/report/remarks.h harness/report/report.c harness/report/report.h \
	harness/report/section.c harness/report/section.h harness/report/table.c harness/report/table.h \
	harness/report/text.c harness/report/text.h harness/report/winners.c harness/report/winners.h \
	harness/results/figures.c harness/results/figures.h harness/results/json.c harness/results/json.h \
	harness/results/limits.c harness/results/limits.h harness/results/record.c harness/results/record.h \
	harness/results/verification.c harness/results/verification.h harness/run/builds.c harness/run/builds.h \
	harness/run/count.c harness/run/reproducer.c harness/run/reproducer.h harness/run/run.c harness/run/run.h \
	harness/run/stages.h harness/run/time.c harness/run/verify.c harness/values/domain.c \
	harness/values/domain.h harness/values/inputs.c harness/values/inputs.h harness/values/value.c \
	harness/values/value.h
if HAVE_CUPTI
libwarpmark_a_SOURCES += harness/gpu/counters.c harness/gpu/cupti.c harness/gpu/cupti.h
else
libwarpmark_a_SOURCES += harness/gpu/counters_absent.c
endif

# The catalog's CPU references. Naming a program .so builds a module without libtool.
pkglibexec_PROGRAMS = references.so
references_so_SOURCES = \
	bench/atomics/reference.c bench/calibration/reference.c bench/carry/reference.c \
	bench/fastmath/reference.c bench/multiply/reference.c bench/rounding/exactly.h bench/rounding/reference.c
references_so_CFLAGS = $(AM_CFLAGS) $(REFERENCE_CFLAGS) -fPIC -ffp-contract=off
references_so_LDFLAGS = -shared
references_so_LDADD = $(REFERENCE_LIBS) -lm

nobase_dist_pkgdata_DATA = \
	bench/rates.ini bench/warpmark.cuh bench/warpmark/abi.h bench/warpmark/accuracy.cuh \
	bench/warpmark/call.cuh bench/warpmark/check.cuh bench/warpmark/deviation.h bench/warpmark/loop.cuh \
	bench/warpmark/memory.cuh bench/warpmark/reals.h bench/warpmark/reproducer.cuh \
	bench/warpmark/std/assert.h bench/warpmark/std/cmath bench/warpmark/std/cstdint \
	bench/warpmark/std/float.h bench/warpmark/std/limits.h bench/warpmark/std/math.h \
	bench/warpmark/std/stddef.h bench/warpmark/std/stdint.h bench/warpmark/std/stdio.h \
	bench/warpmark/std/stdlib.h bench/warpmark/std/string.h bench/warpmark/types.cuh \
	bench/warpmark_reference.h bench/atomics/add.cu bench/atomics/any_atomic.cuh bench/atomics/banks.cu \
	bench/atomics/double_add.cu bench/atomics/float_extreme.cu bench/atomics/histogram.cu \
	bench/atomics/lanes.cu bench/atomics/latency.cu bench/atomics/layout.cu bench/atomics/merging.cu \
	bench/atomics/operations.cu bench/atomics/ordering.cu bench/atomics/ptx.cuh bench/atomics/queueing.cu \
	bench/atomics/read_first.cu bench/atomics/reference.c bench/atomics/remedies.cuh \
	bench/atomics/returning.cuh bench/atomics/shared.cu bench/atomics/sms.cu bench/atomics/sum.cu \
	bench/atomics/ticket.cu bench/atomics/vote.cu bench/atomics/warp_add.cuh \
	bench/calibration/add_with_carry.cu bench/calibration/compare.cu bench/calibration/float_to_int.cu \
	bench/calibration/fp32_fma.cu bench/calibration/fp64_fma.cu bench/calibration/imad.cu \
	bench/calibration/logic.cu bench/calibration/popc.cu bench/calibration/reference.c \
	bench/calibration/shift.cu bench/calibration/special_function.cu bench/carry/add.cu bench/carry/limbs.cuh \
	bench/carry/reference.c bench/fastmath/bounds.cuh bench/fastmath/cos.cu bench/fastmath/divide.cu \
	bench/fastmath/exp.cu bench/fastmath/exp10.cu bench/fastmath/exp2.cu bench/fastmath/log.cu \
	bench/fastmath/log10.cu bench/fastmath/log2.cu bench/fastmath/pow.cu bench/fastmath/reference.c \
	bench/fastmath/rsqrt.cu bench/fastmath/sin.cu bench/fastmath/sincos.cu bench/fastmath/sqrt.cu \
	bench/fastmath/tan.cu bench/fastmath/tanh.cu bench/multiply/divide.cuh bench/multiply/goldilocks.cu \
	bench/multiply/modular64.cu bench/multiply/montgomery.cu bench/multiply/product.cu \
	bench/multiply/product64.cu bench/multiply/reference.c bench/multiply/remainder.cu \
	bench/multiply/rows.cuh bench/multiply/square.cu bench/rounding/by_bits.cuh bench/rounding/ceil.cu \
	bench/rounding/ceilf.cu bench/rounding/directed.cuh bench/rounding/directed_add.cu \
	bench/rounding/directed_divide.cu bench/rounding/directed_fma.cu bench/rounding/directed_multiply.cu \
	bench/rounding/directed_reciprocal.cu bench/rounding/directed_sqrt.cu bench/rounding/double2float.cu \
	bench/rounding/double2int.cu bench/rounding/double2ll.cu bench/rounding/exactly.h \
	bench/rounding/float2int.cu bench/rounding/float2ll.cu bench/rounding/floor.cu bench/rounding/floorf.cu \
	bench/rounding/int2float.cu bench/rounding/llrint.cu bench/rounding/llrintf.cu bench/rounding/llround.cu \
	bench/rounding/llroundf.cu bench/rounding/lrint.cu bench/rounding/lrintf.cu bench/rounding/lround.cu \
	bench/rounding/lroundf.cu bench/rounding/nearbyint.cu bench/rounding/nearbyintf.cu \
	bench/rounding/nearest.cu bench/rounding/reference.c bench/rounding/rint.cu bench/rounding/rintf.cu \
	bench/rounding/round.cu bench/rounding/roundf.cu bench/rounding/trunc.cu bench/rounding/truncf.cu \
	plots/bars.gp plots/heat.gp plots/page.css plots/page.js plots/panels.gp plots/save.gp plots/style.gp \
	results/estimates.json results/h100.json results/h200.json results/published/gtx680.json \
	results/published/k80.json results/published/m60.json results/published/p100.json \
	results/published/p4.json results/published/v100.json

nobase_dist_doc_DATA = README.md \
	docs/atomics.md docs/carry.md docs/commands.md docs/fastmath.md docs/generations.md docs/install.md \
	docs/measurements.md docs/method.md docs/multiply.md docs/performance.md docs/product64.png \
	docs/reports.md docs/results.schema.json docs/rounding.md docs/writing.md

include_HEADERS = bench/warpmark.cuh bench/warpmark_reference.h
pkginclude_HEADERS = bench/warpmark/abi.h bench/warpmark/types.cuh
dist_bin_SCRIPTS = scripts/warpmark-slurm
man1_MANS = man/warpmark.1
completiondir = $(datadir)/bash-completion/completions
completion_DATA = completions/warpmark
CLEANFILES = $(man1_MANS) $(completion_DATA)

# The prefix and the flags are compiled in, so configuring again must rebuild.
$(libwarpmark_a_OBJECTS) $(warpmark_OBJECTS) $(references_so_OBJECTS): config.status

FILL_IN = sed -e 's|[@]VERSION@|$(VERSION)|' -e 's|[@]pkgdatadir@|$(pkgdatadir)|' -e 's|[@]docdir@|$(docdir)|' \
	-e 's|[@]includedir@|$(includedir)|'

man/warpmark.1: man/warpmark.1.in build-aux/help-to-roff warpmark$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) man && commands=$$($(srcdir)/build-aux/help-to-roff ./warpmark) && \
	printf '%s\n' "$$commands" | \
	$(FILL_IN) -e '/[@]COMMANDS@/{r /dev/stdin' -e 'd;}' $(srcdir)/man/warpmark.1.in >$@.new && mv $@.new $@

completions/warpmark: completions/warpmark.in config.status
	$(AM_V_GEN)$(MKDIR_P) completions && $(FILL_IN) $(srcdir)/completions/warpmark.in >$@.new && mv $@.new $@

install-exec-local:
	$(srcdir)/build-aux/install-cuda $(srcdir)/.cuda '$(DESTDIR)$(pkglibexecdir)/cuda'

uninstall-local:
	rm -rf '$(DESTDIR)$(pkglibexecdir)/cuda'

installcheck-local: tests/fake/libcuda.so.1$(EXEEXT)
	$(srcdir)/tests/check-installed '$(bindir)' '$(datadir)' '$(includedir)' '$(mandir)' '$(abs_builddir)/tests/fake'

# The unpacked tarball gets the same CUDA as this tree.
AM_DISTCHECK_CONFIGURE_FLAGS = --with-cuda='$(WITH_CUDA)'
distcheck-hook:
	chmod u+w $(distdir) && ln -s '$(abs_srcdir)/.cuda' $(distdir)/.cuda && chmod u-w $(distdir)

.PHONY: bench print-lint-flags
bench: all
	$(AM_V_at)./warpmark bench $(BENCH_FLAGS)

print-lint-flags:
	@echo $(DEFS) $(AM_CPPFLAGS) $(AM_CFLAGS) | sed 's/-DPACKAGE_STRING="[^"]*"/-DPACKAGE_STRING=""/'

EXTRA_DIST = \
	bootstrap build-aux/apt-install build-aux/fetch-cuda build-aux/find-cuda build-aux/help-to-roff \
	build-aux/install-cuda completions/warpmark.in man/warpmark.1.in tests/check-installed tests/run-fuzzer \
	tests/run-sanitized harness/gpu/cupti-shim/string tests/cases tests/fuzz/corpus

TESTS = \
	tests/test_audit tests/test_charts tests/test_classic tests/test_cli tests/test_compare tests/test_faults \
	tests/test_fuzz tests/test_generations tests/test_gpu tests/test_inputs tests/test_json tests/test_locale \
	tests/test_page tests/test_properties tests/test_references tests/test_report tests/test_shell \
	tests/test_values tests/test_worker
check_PROGRAMS = $(TESTS) tests/fake/libcuda.so.1
check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = \
	tests/json.c tests/json.h tests/machine.c tests/machine.h tests/support.c tests/support.h
tests_libsupport_a_CPPFLAGS = $(AM_CPPFLAGS)
if HAVE_CUPTI
tests_libsupport_a_CPPFLAGS += -DHAVE_CUPTI
endif
tests_test_audit_LDADD = tests/libsupport.a $(LDADD)
tests_test_charts_LDADD = tests/libsupport.a $(LDADD)
tests_test_classic_LDADD = tests/libsupport.a $(LDADD)
tests_test_cli_LDADD = tests/libsupport.a $(LDADD)
tests_test_compare_LDADD = tests/libsupport.a $(LDADD)
tests_test_faults_LDADD = tests/libsupport.a $(LDADD)
tests_test_fuzz_LDADD = tests/fuzz/libtargets.a tests/libsupport.a $(LDADD)
tests_test_generations_LDADD = tests/libsupport.a $(LDADD)
tests_test_gpu_LDADD = tests/libsupport.a $(LDADD)
tests_test_inputs_LDADD = tests/libsupport.a $(LDADD)
tests_test_json_LDADD = tests/libsupport.a $(LDADD)
tests_test_locale_LDADD = tests/libsupport.a $(LDADD)
tests_test_page_LDADD = tests/libsupport.a $(LDADD)
tests_test_properties_LDADD = tests/libsupport.a $(LDADD)
tests_test_references_LDADD = tests/libsupport.a $(LDADD)
tests_test_report_LDADD = tests/libsupport.a $(LDADD)
tests_test_shell_LDADD = tests/libsupport.a $(LDADD)
tests_test_values_LDADD = tests/libsupport.a $(LDADD)
tests_test_worker_LDADD = tests/libsupport.a $(LDADD)

tests_fake_libcuda_so_1_SOURCES = tests/fake/cupti.c tests/fake/driver.c tests/fake/events.c tests/fake/fake.h tests/fake/nvml.c
tests_fake_libcuda_so_1_CFLAGS = $(AM_CFLAGS) -fPIC
tests_fake_libcuda_so_1_LDFLAGS = -shared
tests_fake_libcuda_so_1_LDADD =

LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
AM_TESTS_ENVIRONMENT = export G_TEST_SRCDIR='$(abs_srcdir)' G_TEST_BUILDDIR='$(abs_builddir)' \
	XDG_CACHE_HOME='$(abs_builddir)/tests/cache';
if SANITIZED
LOG_COMPILER = $(srcdir)/tests/run-sanitized
endif

clean-local:
	rm -rf tests/cache

check_LIBRARIES += tests/fuzz/libtargets.a
tests_fuzz_libtargets_a_SOURCES = \
	tests/fuzz/arguments.c tests/fuzz/notes.c tests/fuzz/results.c tests/fuzz/sass.c tests/fuzz/targets.c \
	tests/fuzz/targets.h tests/fuzz/values.c harness/cli/options.c harness/cli/order.c

if FUZZING
check_PROGRAMS += tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = tests/fuzz/main.c tests/fuzz/mutate.c
tests_fuzz_fuzzer_LDADD = tests/fuzz/libtargets.a $(LDADD)
tests_fuzz_fuzzer_LDFLAGS = -fsanitize=fuzzer

FUZZ_SECONDS = 60
fuzz: all tests/fuzz/fuzzer
	$(AM_V_at)$(srcdir)/tests/run-fuzzer tests/fuzz/fuzzer $(FUZZ_SECONDS) $(FUZZ_TARGETS)
endif
.PHONY: fuzz

noinst_PROGRAMS = perf/perf
perf_perf_SOURCES = \
	perf/perf.c

.PHONY: perf
perf: all perf/perf
	$(AM_V_at)perf/perf ./warpmark $(PERF_FLAGS)
