(** * The names, and the game *)

Open Scope Z_scope.

@#variable@
Definition @word@ @#list@: list Name := names @cell@ @length@@/list@@#counter@: Counter := counter @cell@@/counter@@^list@@^counter@: Name := name @cell@@/counter@@/list@.
@/variable@

@! A chance takes no account of gains, so it is asked only of a game that can have none.@
Definition game : Game State := play @#moment@@counters@@/moment@@^moment@@#capped@@counters@@/capped@@^capped@[]@/capped@@/moment@ (statements
    @#used@@word@@|@@/used@@#variable@ @word@@/variable@).

