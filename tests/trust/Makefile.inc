EXTRA_PROGRAMS = tests/trust/trust
tests_trust_trust_SOURCES = \
	tests/trust/command.c tests/trust/command.h \
	tests/trust/edit.c tests/trust/edit.h tests/trust/emit.c tests/trust/emit.h tests/trust/equivalents.c \
	tests/trust/equivalents.h tests/trust/frozen.c tests/trust/frozen.h tests/trust/json.c tests/trust/json.h \
	tests/trust/judge.c tests/trust/launch.c tests/trust/launch.h tests/trust/main.c tests/trust/mutations.c \
	tests/trust/numbers.c tests/trust/numbers.h tests/trust/parser.c tests/trust/parser.h tests/trust/prepare.c \
	tests/trust/rewrites.c tests/trust/rules.h tests/trust/sample.c tests/trust/sample.h tests/trust/sources.c \
	tests/trust/sources.h tests/trust/subject.c tests/trust/subject.h tests/trust/syntax.c tests/trust/syntax.h \
	tests/trust/tokens.c tests/trust/tokens.h tests/trust/trust.h tests/trust/types.c tests/trust/types.h \
	tests/trust/verdict.c tests/trust/verdict.h
EXTRA_DIST += tests/trust/corpus tests/trust/equivalent.txt tests/trust/plain.cuh
nobase_dist_doc_DATA += docs/trust.md
CLEANFILES += $(EXTRA_PROGRAMS)

FIGURES_RULES = \
	tests/trust/figures/agreement.c tests/trust/figures/agreement.h tests/trust/figures/comparison.c \
	tests/trust/figures/comparison.h tests/trust/figures/quantile.c tests/trust/figures/quantile.h \
	tests/trust/json.c tests/trust/json.h
EXTRA_PROGRAMS += tests/trust/figures/figures
tests_trust_figures_figures_SOURCES = $(FIGURES_RULES) tests/trust/command.c tests/trust/command.h \
	tests/trust/figures/corpus.c tests/trust/figures/corpus.h tests/trust/figures/figures.h \
	tests/trust/figures/folder.c tests/trust/figures/judge.c tests/trust/figures/main.c \
	tests/trust/figures/prepare.c tests/trust/figures/print.c tests/trust/figures/print.h \
	tests/trust/figures/report.c tests/trust/figures/report.h
TESTS += tests/trust/figures/test_agreement
tests_trust_figures_test_agreement_SOURCES = $(FIGURES_RULES) tests/trust/figures/test_agreement.c
EXTRA_DIST += tests/trust/figures/plain tests/trust/figures/subjects
nobase_dist_doc_DATA += docs/trust-figures.md

TRUST_SEED = 1
TRUST_DIR = runs/trust-$(TRUST_SEED)
FIGURES_DIR = runs/trust-figures
.PHONY: trust trust-verdicts trust-figures

# The halves take turns even under -j, since timing needs the GPU to itself. The second runs if the first fails.
trust: all
	$(AM_V_at)$(MAKE) $(AM_MAKEFLAGS) trust-verdicts; verdicts=$$?; \
	$(MAKE) $(AM_MAKEFLAGS) trust-figures && exit $$verdicts

trust-verdicts: all tests/trust/trust
	$(AM_V_at)tests/trust/trust prepare $(TRUST_SEED) '$(TRUST_DIR)' $(TRUST_FLAGS)
	$(AM_V_at)tests/trust/trust judge '$(TRUST_DIR)' $(TRUST_FLAGS) -- $(VERIFY_FLAGS)

trust-figures: all tests/trust/figures/figures
	$(AM_V_at)tests/trust/figures/figures prepare '$(FIGURES_DIR)' $(FIGURES_FLAGS)
	$(AM_V_at)tests/trust/figures/figures judge '$(FIGURES_DIR)' $(FIGURES_FLAGS) -- --seed $(TRUST_SEED) $(RUN_FLAGS)
