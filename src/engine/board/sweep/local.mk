SOLVER_FILES += \
	%D%/doubling.c \
	%D%/doubling.h \
	%D%/draw.c \
	%D%/draw.h \
	%D%/front.c \
	%D%/front.h \
	%D%/leap.c \
	%D%/leap.h \
	%D%/powering.c \
	%D%/powering.h \
	%D%/price.c \
	%D%/price.h \
	%D%/slide.c \
	%D%/slide.h \
	%D%/stepper.c \
	%D%/stepper.h \
	%D%/sweep.c \
	%D%/sweep.h \
	%D%/window.c \
	%D%/window.h
