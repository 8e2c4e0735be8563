AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(MATH_CFLAGS) $(UV_CFLAGS) $(SYSTEMD_CFLAGS)
# The error bounds in src/engine/rising/quick assume that a product and a sum round apart.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off -fno-math-errno $(WARNINGS) $(WERROR)
WARNINGS = -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes -Wvla -Wwrite-strings -Wformat=2 -Wundef
CORE = libnew21.a $(MATH_LIBS) $(UV_LIBS) -lm

# The programs

ARFLAGS = cr
noinst_LIBRARIES = libnew21.a
libnew21_a_SOURCES = \
	src/base/address.c \
	src/base/address.h \
	src/base/alloc.c \
	src/base/alloc.h \
	src/base/fault.c \
	src/base/fault.h \
	src/base/integer.h \
	src/base/list.h \
	src/base/machine.c \
	src/base/machine.h \
	src/base/strict_math.h \
	src/base/text.c \
	src/base/text.h \
	src/base/work.c \
	src/base/work.h \
	src/dice/demand.h \
	src/dice/explode.c \
	src/dice/expression.c \
	src/dice/expression.h \
	src/dice/keep.c \
	src/dice/law.c \
	src/dice/law.h \
	src/dice/list.c \
	src/dice/moments.c \
	src/dice/operation.h \
	src/dice/order.c \
	src/dice/product.c \
	src/dice/repeat.c \
	src/dice/reroll.c \
	src/dice/sum.c \
	src/dice/work_out.c \
	src/dice/work_out.h \
	src/engine/board/board.c \
	src/engine/board/board.h \
	src/engine/board/chain.h \
	src/engine/board/duration.c \
	src/engine/board/ending.c \
	src/engine/board/evaluate.c \
	src/engine/board/evaluate.h \
	src/engine/board/front.c \
	src/engine/board/front.h \
	src/engine/board/layout.c \
	src/engine/board/layout.h \
	src/engine/board/leap.c \
	src/engine/board/leap.h \
	src/engine/board/pair.c \
	src/engine/board/player.c \
	src/engine/board/race.c \
	src/engine/board/semiring.c \
	src/engine/board/semiring.h \
	src/engine/board/stretch.c \
	src/engine/board/stretch.h \
	src/engine/board/sweep.c \
	src/engine/board/sweep.h \
	src/engine/board/walk.c \
	src/engine/board/walk.h \
	src/engine/engine.h \
	src/engine/known.c \
	src/engine/planner.c \
	src/engine/planner.h \
	src/engine/reference/reference.c \
	src/engine/reference/sliding_window.h \
	src/engine/rising/beat.c \
	src/engine/rising/bust.c \
	src/engine/rising/draws/convolution.c \
	src/engine/rising/draws/counting.c \
	src/engine/rising/draws/miller.c \
	src/engine/rising/draws/shortfall.c \
	src/engine/rising/draws/shortfall.h \
	src/engine/rising/duel/duel.c \
	src/engine/rising/duel/duel.h \
	src/engine/rising/duel/gains.c \
	src/engine/rising/endings.c \
	src/engine/rising/endings.h \
	src/engine/rising/finals.c \
	src/engine/rising/hit.c \
	src/engine/rising/last.c \
	src/engine/rising/moment.c \
	src/engine/rising/quick/double_double.c \
	src/engine/rising/quick/fixed128.c \
	src/engine/rising/quick/quick.c \
	src/engine/rising/quick/quick.h \
	src/engine/rising/renewal/closed_form.c \
	src/engine/rising/renewal/division.c \
	src/engine/rising/renewal/division.h \
	src/engine/rising/renewal/join.c \
	src/engine/rising/renewal/join.h \
	src/engine/rising/renewal/kernel.c \
	src/engine/rising/renewal/kernel.h \
	src/engine/rising/renewal/limit.c \
	src/engine/rising/renewal/payoff.c \
	src/engine/rising/renewal/payoff.h \
	src/engine/rising/renewal/powering.c \
	src/engine/rising/renewal/recurrence.c \
	src/engine/rising/renewal/recurrence.h \
	src/engine/rising/renewal/series.c \
	src/engine/rising/renewal/splitting.c \
	src/engine/rising/renewal/splitting.h \
	src/engine/rising/renewal/stepping.c \
	src/engine/rising/renewal/sums.c \
	src/engine/rising/renewal/sums.h \
	src/engine/rising/renewal/word_powering.c \
	src/engine/rising/rising.c \
	src/engine/rising/rising.h \
	src/engine/rising/within.c \
	src/engine/rows.c \
	src/engine/rows.h \
	src/engine/table.c \
	src/engine/throw.c \
	src/game/die.c \
	src/game/die.h \
	src/game/distribution.c \
	src/game/distribution.h \
	src/game/numbers.h \
	src/game/question.c \
	src/game/question.h \
	src/game/rules.c \
	src/game/rules.h \
	src/number/arithmetic.c \
	src/number/arithmetic.h \
	src/number/big.c \
	src/number/big.h \
	src/number/binomial.c \
	src/number/conversion.c \
	src/number/conversion.h \
	src/number/cost.c \
	src/number/cost.h \
	src/number/decimal.c \
	src/number/decimal.h \
	src/number/denominator.c \
	src/number/denominator.h \
	src/number/format.c \
	src/number/format.h \
	src/number/format_double.c \
	src/number/fractions.c \
	src/number/fractions.h \
	src/number/hensel.c \
	src/number/hensel.h \
	src/number/hex.c \
	src/number/hex.h \
	src/number/poly.c \
	src/number/poly.h \
	src/number/poly_product.c \
	src/number/poly_square.c \
	src/number/radix.c \
	src/number/radix.h \
	src/number/residue.c \
	src/number/residue.h \
	src/number/round.c \
	src/number/round.h \
	src/number/significant.c \
	src/number/significant.h \
	src/number/transform/avx2.c \
	src/number/transform/butterflies.h \
	src/number/transform/field.c \
	src/number/transform/field.h \
	src/number/transform/ifma.c \
	src/number/transform/montgomery.h \
	src/number/transform/path.h \
	src/number/transform/portable.c \
	src/number/transform/transform.c \
	src/number/transform/transform.h \
	src/number/value.c \
	src/number/value.h \
	src/proof/chance/chance.c \
	src/proof/claim.c \
	src/proof/claim.h \
	src/proof/facts.c \
	src/proof/facts.h \
	src/proof/game/certificate.c \
	src/proof/game/certificate.h \
	src/proof/game/elimination.c \
	src/proof/game/elimination.h \
	src/proof/game/game.c \
	src/proof/game/game.h \
	src/proof/game/graph.c \
	src/proof/game/graph.h \
	src/proof/game/load.c \
	src/proof/game/load.h \
	src/proof/game/rules.c \
	src/proof/game/rules.h \
	src/proof/proof.c \
	src/proof/proof.h \
	src/proof/template.c \
	src/proof/template.h \
	src/proof/throw/die.c \
	src/proof/throw/effort.c \
	src/proof/throw/effort.h \
	src/proof/throw/load.c \
	src/proof/throw/part.c \
	src/proof/throw/part.h \
	src/proof/throw/throw.c \
	src/proof/throw/throw.h \
	src/query/arguments.c \
	src/query/arguments.h \
	src/query/help.c \
	src/query/help.h \
	src/query/lines.c \
	src/query/lines.h \
	src/query/notation/faces.c \
	src/query/notation/notation.c \
	src/query/notation/notation.h \
	src/query/notation/operators.c \
	src/query/notation/pool.c \
	src/query/notation/reader.c \
	src/query/notation/reader.h \
	src/query/number.c \
	src/query/number.h \
	src/query/refusal.c \
	src/query/refusal.h \
	src/query/request.c \
	src/query/request.h \
	src/query/respond.c \
	src/query/respond.h \
	src/query/rules.c \
	src/query/rules.h \
	src/query/slots.c \
	src/query/slots.h \
	src/query/stats.c \
	src/query/stats.h \
	src/query/verbs.c \
	src/query/verbs.h \
	src/query/words.c \
	src/query/words.h \
	src/schedule/dispatch.c \
	src/schedule/job.h \
	src/schedule/pipeline.c \
	src/schedule/pipeline.h \
	src/schedule/scheduler.c \
	src/schedule/scheduler.h \
	src/schedule/worker.c \
	src/schedule/worker.h \
	src/solve/admit.c \
	src/solve/extremes.c \
	src/solve/form.c \
	src/solve/form.h \
	src/solve/ladder.c \
	src/solve/ladder.h \
	src/solve/precision.c \
	src/solve/quantile.c \
	src/solve/solve.c \
	src/solve/solve.h \
	src/startup/options.c \
	src/startup/options.h \
	src/startup/process.c \
	src/startup/process.h
nodist_libnew21_a_SOURCES = proof_texts.c

bin_PROGRAMS = new21
new21_SOURCES = \
	src/new21.c \
	src/client/batch.c \
	src/client/batch.h \
	src/client/cells.h \
	src/client/chart.c \
	src/client/chart.h \
	src/client/columns.c \
	src/client/columns.h \
	src/client/csv.c \
	src/client/display.c \
	src/client/display.h \
	src/client/each.c \
	src/client/each.h \
	src/client/header.c \
	src/client/header.h \
	src/client/json.c \
	src/client/latex.c \
	src/client/latex_text.c \
	src/client/latex_text.h \
	src/client/local.c \
	src/client/local.h \
	src/client/numeral.c \
	src/client/numeral.h \
	src/client/oracle.h \
	src/client/plain.c \
	src/client/plot.c \
	src/client/progress.c \
	src/client/progress.h \
	src/client/record.c \
	src/client/record.h \
	src/client/remote.c \
	src/client/remote.h \
	src/client/scanner.c \
	src/client/scanner.h \
	src/client/sheet.c \
	src/client/sheet.h \
	src/client/style.h \
	src/client/utf8.c \
	src/client/utf8.h
new21_LDADD = $(CORE)

sbin_PROGRAMS = new21d
new21d_SOURCES = \
	src/new21d.c \
	src/server/connection.c \
	src/server/connection.h \
	src/server/connection_state.h \
	src/server/holdings.c \
	src/server/listener.c \
	src/server/listener.h \
	src/server/log.c \
	src/server/log.h \
	src/server/server.c \
	src/server/server.h \
	src/server/service.c \
	src/server/service.h \
	src/server/socket.c \
	src/server/socket.h \
	src/server/systemd.c \
	src/server/systemd.h \
	src/server/turn.c \
	src/server/waiting.c
new21d_LDADD = $(CORE) $(SYSTEMD_LIBS)

PROOF_TEXTS = \
	src/proof/chance/chance.lean \
	src/proof/chance/chance.tex \
	src/proof/chance/chance.v \
	src/proof/game/answer.lean \
	src/proof/game/answer.v \
	src/proof/game/draws.lean \
	src/proof/game/draws.v \
	src/proof/game/equations.lean \
	src/proof/game/equations.v \
	src/proof/game/game.tex \
	src/proof/game/rules.lean \
	src/proof/game/rules.v \
	src/proof/game/table.lean \
	src/proof/game/table.v \
	src/proof/throw/answer.lean \
	src/proof/throw/answer.v \
	src/proof/throw/die.lean \
	src/proof/throw/die.v \
	src/proof/throw/keep.lean \
	src/proof/throw/keep.v \
	src/proof/throw/table.lean \
	src/proof/throw/table.v \
	src/proof/throw/throw.tex

proof_texts.c: $(PROOF_TEXTS) Makefile
	$(AM_V_GEN)set -e; { \
	    for text in $(PROOF_TEXTS); do \
	        echo "const char $$(echo $${text#src/proof/} | tr /. __)[] = {"; \
	        od -An -v -tu1 $(srcdir)/$$text | $(SED) 's/[0-9][0-9]*/&,/g'; \
	        echo '0};'; \
	    done; } >$@.new; mv $@.new $@

CLEANFILES = proof_texts.c

# What is installed beside them

dist_man_MANS = man/new21.1 man/new21-protocol.7 man/new21d.8
dist_doc_DATA = README.md
topicsdir = $(docdir)/docs
dist_topics_DATA = docs/algorithms.md docs/architecture.md docs/clients.md docs/cookbook.md \
	docs/performance.md docs/proofs.md

completionsdir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) $(DESTDIR)$(completionsdir)
	$(INSTALL_DATA) $(srcdir)/contrib/new21.bash $(DESTDIR)$(completionsdir)/new21
uninstall-local:
	rm -f $(DESTDIR)$(completionsdir)/new21

if HAVE_SYSTEMD
systemdsystemunit_DATA = contrib/systemd/new21d.socket new21d.service
endif

new21d.service: contrib/systemd/new21d.service.in Makefile
	$(AM_V_GEN)$(SED) 's|@sbindir[@]|$(sbindir)|' $(srcdir)/contrib/systemd/new21d.service.in >$@
CLEANFILES += new21d.service

EXTRA_DIST = \
	$(PROOF_TEXTS) \
	$(PROGRAM_TESTS) \
	LICENSE \
	contrib/bench/peer.gp \
	contrib/clients \
	contrib/debian \
	contrib/haproxy.cfg \
	contrib/new21.bash \
	contrib/quickstart \
	contrib/systemd \
	pyproject.toml \
	tests/data \
	tests/fuzz \
	tests/programs/python_client.py \
	tests/support/as-tap \
	tests/support/proofs.sh \
	tests/support/tap.sh

# The tests

TEST_EXTENSIONS = .test
TAP_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
LOG_DRIVER = $(TAP_DRIVER)
LOG_COMPILER = $(srcdir)/tests/support/as-tap
TEST_LOG_DRIVER = $(TAP_DRIVER)
AM_TESTS_ENVIRONMENT = \
	export SOURCE='$(abs_srcdir)' BUILD='$(abs_builddir)' NEW21D='$(abs_builddir)/new21d';

PROGRAM_TESTS = \
	tests/programs/proofs.test \
	tests/programs/game_proofs.test \
	tests/programs/random_proofs.test \
	tests/programs/throw_proofs.test \
	tests/programs/build_flags.test \
	tests/programs/clients.test \
	tests/programs/command_line.test \
	tests/programs/completion.test \
	tests/programs/each.test \
	tests/programs/examples.test \
	tests/programs/units.test

if HAVE_CMOCKA
check_LIBRARIES = libtests.a
libtests_a_SOURCES = \
	tests/support/board_oracle.c \
	tests/support/board_oracle.h \
	tests/support/board_replies.c \
	tests/support/board_trials.c \
	tests/support/board_trials.h \
	tests/support/boards.c \
	tests/support/boards.h \
	tests/support/check.c \
	tests/support/check.h \
	tests/support/daemon.c \
	tests/support/daemon.h \
	tests/support/dice.c \
	tests/support/expressions.c \
	tests/support/expressions.h \
	tests/support/forms.c \
	tests/support/forms.h \
	tests/support/intervals.c \
	tests/support/intervals.h \
	tests/support/markov.c \
	tests/support/markov.h \
	tests/support/moves.c \
	tests/support/naive.c \
	tests/support/naive.h \
	tests/support/paths.c \
	tests/support/paths.h \
	tests/support/questions.c \
	tests/support/questions.h
AM_CPPFLAGS += -I$(srcdir)/tests $(CMOCKA_CFLAGS)

check_PROGRAMS = \
	tests/board/test_engines \
	tests/board/test_intervals \
	tests/board/test_refusals \
	tests/board/test_rules \
	tests/board/test_simulation \
	tests/board/test_sizes \
	tests/dice/test_dice \
	tests/engine/test_methods \
	tests/engine/test_quick \
	tests/number/test_decimal \
	tests/number/test_round \
	tests/number/test_transform \
	tests/number/test_value \
	tests/proof/test_graph \
	tests/proof/test_template \
	tests/query/test_requests \
	tests/query/test_text \
	tests/schedule/test_repricing \
	tests/server/test_activation \
	tests/server/test_faults \
	tests/server/test_serving \
	tests/server/test_sharing \
	tests/solve/test_comparisons \
	tests/solve/test_formulas \
	tests/solve/test_large \
	tests/solve/test_prices \
	tests/solve/test_questions \
	tests/solve/test_stopping \
	tests/solve/test_wild \
	tests/startup/test_options
LDADD = libtests.a $(CORE) $(CMOCKA_LIBS)
tests_solve_test_formulas_LDFLAGS = -Wl,--wrap=plan_for,--wrap=plan_run
tests_engine_test_methods_LDFLAGS = -Wl,--wrap=poly_add_product
TESTS = $(PROGRAM_TESTS) $(check_PROGRAMS)
else
check-local:
	@echo 'The tests need cmocka: install it and run configure again.' >&2; exit 1
endif

# The benchmark, the planner's calibration and the survey of its prices

EXTRA_PROGRAMS = contrib/bench/bench contrib/bench/calibrate contrib/bench/survey
contrib_bench_bench_SOURCES = \
	contrib/bench/bench.c \
	contrib/bench/bench.h \
	contrib/bench/boards.c \
	contrib/bench/dice.c \
	contrib/bench/doubles.c \
	contrib/bench/each.c \
	contrib/bench/flint.c \
	contrib/bench/flint.h \
	contrib/bench/floor.c \
	contrib/bench/load.c \
	contrib/bench/load.h \
	contrib/bench/measure.c \
	contrib/bench/measure.h \
	contrib/bench/peers.c \
	contrib/bench/questions.c \
	contrib/bench/server.c
# The prefix of the peer.
FLINT = /usr
contrib_bench_bench_CPPFLAGS = $(AM_CPPFLAGS) -isystem $(FLINT)/include
contrib_bench_bench_LDADD = -L$(FLINT)/lib -lflint $(CORE)
contrib_bench_bench_LDFLAGS = -Wl,-rpath,$(FLINT)/lib
contrib_bench_calibrate_SOURCES = \
	contrib/bench/calibrate.c \
	contrib/bench/measure.c \
	contrib/bench/measure.h
contrib_bench_calibrate_LDADD = $(CORE)
contrib_bench_survey_SOURCES = \
	contrib/bench/measure.c \
	contrib/bench/measure.h \
	contrib/bench/survey.c
contrib_bench_survey_LDADD = $(CORE)
CLEANFILES += $(EXTRA_PROGRAMS)

.PHONY: bench calibrate survey
bench: all contrib/bench/bench
	rm -f contrib/bench/*flint.$(OBJEXT) # the next may be for another FLINT
	NEW21=./new21 NEW21D=./new21d PEER_GP=$(srcdir)/contrib/bench/peer.gp TRANSFORM=$(TRANSFORM) \
	    contrib/bench/bench $(PARTS)

calibrate: contrib/bench/calibrate
	contrib/bench/calibrate

survey: contrib/bench/survey
	contrib/bench/survey
