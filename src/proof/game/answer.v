(** * The checks *)

Open Scope Z_scope.

@#check@
@#table@
Definition @name@@index@ : Table Z :=
  @#tree@node @total@ @rank@ @number@@#left@
  (@>tree@)@/left@@^left@ leaf@/left@@#right@
  (@>tree@)@/right@@^right@ leaf@/right@@/tree@@^tree@leaf@/tree@.

@/table@
@#by_draws@
@^table@
Definition check@index@ := layer_zero (move @k@).
@/table@
@#table@
Lemma check@index@ : Layer (move @k@) @m@ @scale@ (worth table@index@ (fun _ => @scale@)).
Proof. apply (layer_succ _ _ check@before@). vm_cast_no_check (eq_refl true). Qed.
@/table@
@/by_draws@
@^by_draws@
Lemma check@index@ : certifies (move := move @k@@#target@ @x@@/target@) @#moment@@gain@@/moment@@^moment@(indicator (fun outcome => outcome @relation@ @n@))@/moment@@#table@
  @name@@index@ @scale@@/table@ = true.
Proof. vm_cast_no_check (eq_refl true). Qed.
@/by_draws@

@/check@
(** * The answer *)

Theorem answer :@^row@ True.@/row@
@#row@
@#by_draws@
  @#exactly@takes@/exactly@@^exactly@within@/exactly@ (move @k@) @m@ (arrive @k@ @start@) == @num@ # @den@@#more@ /\@/more@@^more@.@/more@
@/by_draws@
@^by_draws@
  @#mean@Mean@/mean@@#variance@Variance@/variance@@^moment@Chance@/moment@ (move @k@@#target@ @x@@/target@) (arrive @k@@#target@ @x@@/target@ @start@) @#moment@@gain@@/moment@@^moment@(fun outcome => outcome @relation@ @n@)@/moment@ (@num@ # @den@)@#more@ /\@/more@@^more@.@/more@
@/by_draws@
@/row@
Proof.
@^row@
  exact I.
@/row@
@#conjunction@
  unshelve refine (proved (@#early@more _ _ (@|@@/early@two _ _ _ _@#early@)@/early@)).
@/conjunction@
@#row@
  { apply (@^by_draws@certified check@index@@/by_draws@@#by_draws@@#exactly@layer_takes check@index@ check@before@@/exactly@@^exactly@layer_within check@index@@/exactly@@/by_draws@). vm_cast_no_check (eq_refl true). }
@/row@
Qed.
@#named@

End @name@.
@/named@
