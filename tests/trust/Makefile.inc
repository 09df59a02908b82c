EXTRA_PROGRAMS = tests/trust/trust
tests_trust_trust_SOURCES = \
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

TRUST_SEED = 1
TRUST_DIR = runs/trust-$(TRUST_SEED)
.PHONY: trust
trust: all tests/trust/trust
	$(AM_V_at)tests/trust/trust prepare $(TRUST_SEED) '$(TRUST_DIR)' $(TRUST_FLAGS)
	$(AM_V_at)tests/trust/trust judge '$(TRUST_DIR)' $(TRUST_FLAGS) -- $(VERIFY_FLAGS)
