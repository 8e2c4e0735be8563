SOLVER_FILES += \
	%D%/price.c \
	%D%/price.h \
	%D%/survival.c \
	%D%/survival.h \
	%D%/transition.c \
	%D%/transition.h \
	%D%/walk.c \
	%D%/walk.h
