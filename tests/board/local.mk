check_PROGRAMS += \
	%D%/test_convolution \
	%D%/test_engines \
	%D%/test_intervals \
	%D%/test_leaps \
	%D%/test_numbers \
	%D%/test_refusals \
	%D%/test_rules \
	%D%/test_runs \
	%D%/test_simulation \
	%D%/test_sizes \
	%D%/test_throws \
	%D%/test_walks
tests_board_test_leaps_LDFLAGS = -Wl,--wrap=layout_init
tests_board_test_runs_LDFLAGS = -Wl,--wrap=find_runs,--wrap=deferring_pays
tests_board_test_convolution_LDFLAGS = -Wl,--wrap=poly_add_product
tests_board_test_throws_LDFLAGS = -Wl,--wrap=goes_by_throws
