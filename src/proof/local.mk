SOLVER_FILES += \
	%D%/chance/chance.c \
	%D%/claim.c \
	%D%/claim.h \
	%D%/facts.c \
	%D%/facts.h \
	%D%/game/certificate.c \
	%D%/game/certificate.h \
	%D%/game/game.c \
	%D%/game/game.h \
	%D%/game/rules.c \
	%D%/game/rules.h \
	%D%/game/size.c \
	%D%/game/totals.c \
	%D%/game/totals.h \
	%D%/preamble.c \
	%D%/preamble.h \
	%D%/proof.c \
	%D%/proof.h \
	%D%/template.c \
	%D%/template.h \
	%D%/throw/die.c \
	%D%/throw/part.c \
	%D%/throw/part.h \
	%D%/throw/size.c \
	%D%/throw/throw.c \
	%D%/throw/throw.h \
	%D%/written/dice.c \
	%D%/written/expressions.c \
	%D%/written/positions.c \
	%D%/written/positions.h \
	%D%/written/print.c \
	%D%/written/print.h \
	%D%/written/scribe.c \
	%D%/written/scribe.h \
	%D%/written/statements.c \
	%D%/written/tables.c \
	%D%/written/tables.h \
	%D%/written/worked_out.c \
	%D%/written/written.c

PROOF_TEXTS = \
	%D%/chance/chance.lean \
	%D%/chance/chance.tex \
	%D%/chance/chance.v \
	%D%/game/answer.lean \
	%D%/game/answer.v \
	%D%/game/board.lean \
	%D%/game/board.v \
	%D%/game/conjunction.v \
	%D%/game/draws.lean \
	%D%/game/draws.v \
	%D%/game/equations.lean \
	%D%/game/equations.v \
	%D%/game/game.tex \
	%D%/game/general.lean \
	%D%/game/general.v \
	%D%/game/rules.lean \
	%D%/game/rules.v \
	%D%/game/table.lean \
	%D%/game/table.v \
	%D%/throw/answer.lean \
	%D%/throw/answer.v \
	%D%/throw/die.lean \
	%D%/throw/die.v \
	%D%/throw/keep.lean \
	%D%/throw/keep.v \
	%D%/throw/table.lean \
	%D%/throw/table.v \
	%D%/throw/throw.tex \
	%D%/written/answer.lean \
	%D%/written/answer.v \
	%D%/written/asked.lean \
	%D%/written/asked.v \
	%D%/written/game.lean \
	%D%/written/game.v \
	%D%/written/language.lean \
	%D%/written/language.v \
	%D%/written/opening.lean \
	%D%/written/opening.v \
	%D%/written/written.tex
EXTRA_DIST += $(PROOF_TEXTS)

# Each template becomes a string in the library, named after its path.
nodist_libnew21_a_SOURCES = proof_texts.c
proof_texts.c: $(PROOF_TEXTS) Makefile
	$(AM_V_GEN)set -e; { \
	    for text in $(PROOF_TEXTS); do \
	        echo "const char $$(echo $${text#src/proof/} | tr /. __)[] = {"; \
	        od -An -v -tu1 $(srcdir)/$$text | $(SED) 's/[0-9][0-9]*/&,/g'; \
	        echo '0};'; \
	    done; } >$@.new; mv $@.new $@
CLEANFILES += proof_texts.c
