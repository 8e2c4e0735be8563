SOLVER_FILES += \
	%D%/absorption.c \
	%D%/board.c \
	%D%/board.h \
	%D%/chain.h \
	%D%/duration.c \
	%D%/intervals.c \
	%D%/intervals.h \
	%D%/layout.c \
	%D%/layout.h \
	%D%/model.c \
	%D%/model.h \
	%D%/moves.c \
	%D%/moves.h \
	%D%/offers.c \
	%D%/outcomes.c \
	%D%/outcomes.h \
	%D%/player.c \
	%D%/player.h \
	%D%/prospect.c \
	%D%/prospect.h \
	%D%/reachable.c \
	%D%/reachable.h \
	%D%/runs.c \
	%D%/runs.h \
	%D%/throws.c \
	%D%/throws.h

include %D%/numbers/local.mk
include %D%/race/local.mk
include %D%/sweep/local.mk
include %D%/walk/local.mk
