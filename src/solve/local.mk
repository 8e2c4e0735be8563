SOLVER_FILES += \
	%D%/admit.c \
	%D%/cumulative.c \
	%D%/extremes.c \
	%D%/form.c \
	%D%/form.h \
	%D%/ladder.c \
	%D%/ladder.h \
	%D%/precision.c \
	%D%/quantile.c \
	%D%/remedy.c \
	%D%/search.c \
	%D%/search.h \
	%D%/solve.c \
	%D%/solve.h \
	%D%/solver.c \
	%D%/solver.h
