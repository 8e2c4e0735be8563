check_PROGRAMS += \
	%D%/test_choices \
	%D%/test_goals \
	%D%/test_known_chains \
	%D%/test_random_chains \
	%D%/test_rings \
	%D%/test_wide
CHAIN_TABLES = %D%/tables.c %D%/tables.h
tests_chain_test_choices_SOURCES = %D%/test_choices.c $(CHAIN_TABLES)
tests_chain_test_goals_SOURCES = %D%/test_goals.c $(CHAIN_TABLES)
tests_chain_test_known_chains_SOURCES = %D%/test_known_chains.c $(CHAIN_TABLES)
tests_chain_test_random_chains_SOURCES = %D%/test_random_chains.c %D%/dense.c %D%/dense.h $(CHAIN_TABLES)
tests_chain_test_rings_SOURCES = %D%/test_rings.c $(CHAIN_TABLES)
