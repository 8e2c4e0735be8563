SOLVER_FILES += \
	%D%/cycles.c \
	%D%/cycles.h \
	%D%/hadamard.c \
	%D%/pair.c \
	%D%/pair.h \
	%D%/pair_sweep.c \
	%D%/partial_sum.c \
	%D%/plain.c \
	%D%/race.c \
	%D%/race.h
