(** * Tables of states *)

Fixpoint orderValues (xs ys : list Value) : comparison :=
  match xs, ys with
  | [], [] => Eq
  | [], _ => Lt
  | _, [] => Gt
  | x :: xs, y :: ys =>
    match (Qnum x ?= Qnum y)%Z, (Qden x ?= Qden y)%positive with
    | Eq, Eq => orderValues xs ys
    | Eq, side | side, _ => side
    end
  end.

Lemma eq_of_orderValues xs : forall ys, orderValues xs ys = Eq -> xs = ys.
Proof.
  induction xs as [|[a b] xs IH]; intros [|[c d] ys]; try easy. simpl.
  destruct (Z.compare_spec a c), (Pos.compare_spec b d); try easy. intros ?%IH. congruence.
Qed.

Definition orderStates (a b : State) : comparison :=
  match a, b with
  | playing p xs, playing q ys => match (p ?= q)%Z with Eq => orderValues xs ys | side => side end
  | _, _ => Lt
  end.

Lemma eq_of_orderStates a b : orderStates a b = Eq -> a = b.
Proof.
  destruct a as [p xs| |], b as [q ys| |]; try easy. simpl.
  destruct (Z.compare_spec p q); try easy. intros ?%eq_of_orderValues. congruence.
Qed.

#[local] Instance states : Key State := {| order := orderStates; eq_of_order := eq_of_orderStates |}.
Notation leaf := (tip State).
Notation node := (branch State).

Section Checks.
Variables (game : Game State) (scale : positive).

Definition number (table : Table State) (worth : State -> Z) : State -> Z :=
  Certificate.numerator game (look table) (scaled scale worth).

Definition solves (table : Table State) (worth : State -> Z) (pay : Edge State -> Z) : bool :=
  if Certificate.worth game (look table) (scaled scale worth) (start game)
  then every (Certificate.row game (look table) (scaled scale worth) pay) table else false.

Lemma solution {table worth pay} (toll : Edge State -> Q) : solves table worth pay = true ->
  (forall edge, pay edge == Zpos scale * toll edge) ->
  Game.Solution game worth toll (fun state => number table worth state # scale).
Proof.
  unfold solves. destruct (Certificate.worth _ _ _ _) eqn:listed; [|easy]. intros checked pays.
  apply Certificate.solution with (pay := pay); auto using has_keys, scaled_eq; [|congruence].
  intros state rank number. apply (passes checked).
Qed.

(** The tables solve their equations, and give [value]. *)
Definition certifies @^moment@(event : Z -> bool) @/moment@(@#given@rejects @/given@table@#variance@ squares@/variance@ : Table State) (value : Q) : bool :=
  let worth := atEnd @#moment@id@/moment@@^moment@(fun outcome => if event outcome then 1 else 0)%Z@/moment@ in
@#moment@
  let counted edge :=
    (Edge.gain edge * @#given@(Zpos scale - number rejects rejection (Edge.next edge))@/given@@^given@Zpos scale@/given@)%Z in
@/moment@
  let first := number table worth (start game) # scale in
@#given@
  let lost := number rejects rejection (start game) # scale in
  solves rejects rejection (fun _ => 0%Z) && less lost 1 &&
@/given@
  solves table worth @#moment@counted@/moment@@^moment@(fun _ => 0%Z)@/moment@ &&
@^variance@
  Qeq_bool value (first@#given@ / (1 - lost)@/given@).
@/variance@
@#variance@
  let square := atEnd (fun outcome => outcome * outcome)%Z in
  solves squares square (fun edge => Edge.gain edge * (counted edge + 2 * number table worth (Edge.next edge)))%Z &&
  Qeq_bool value ((number squares square (start game) # scale)@#given@ / (1 - lost)@/given@ - (first@#given@ / (1 - lost)@/given@) ^ 2).
@/variance@

Lemma certified @^moment@event @/moment@@#given@rejects @/given@table@#variance@ squares@/variance@ value :
  certifies @^moment@event @/moment@@#given@rejects @/given@table@#variance@ squares@/variance@ value = true -> @#mean@Mean game@/mean@@#variance@Variance game@/variance@@^moment@Chance game event@/moment@ value.
Proof.
  unfold certifies. rewrite !andb_true_iff, Qeq_bool_iff. intros all. decompose [and] all. clear all.
@#given@
  exists (fun state => number rejects rejection state # scale). split; [split|].
  { eapply solution; [eassumption|]. intros edge. change (0 == Zpos scale * 0). ring. }
  { apply Qnot_le_lt. intros certain%Qle_bool_iff. unfold less in *. now rewrite certain in *. }
@/given@
  repeat (eexists; split; [eapply solution; [eassumption|]|]); [..|assumption]; intros edge; cbv beta;
    rewrite ?(Qmake_Qdiv (number _ _ _)); repeat rewrite ?inject_Z_mult, ?inject_Z_plus, ?inject_sub;
    change (inject_Z 0) with 0; change (inject_Z 2) with 2; now field.
Qed.

End Checks.

(** * The checks *)

Open Scope Z_scope.

@#check@
@#table@
Definition @name@@index@ : Table State :=
  @#tree@node (playing @place@ [@#value@@num@ # @den@@|;@@/value@]) @rank@ @number@@#left@
  (@>tree@)@/left@@^left@ leaf@/left@@#right@
  (@>tree@)@/right@@^right@ leaf@/right@@/tree@.

@/table@
Definition scale@index@ : positive := @scale@.

@/check@
(** * The answer *)

Theorem answer :@^row@ True.@/row@
@#row@
  @#mean@Mean@/mean@@#variance@Variance@/variance@@^moment@Chance@/moment@ @#capped@(capped @cap@ @top@ game)@/capped@@^capped@game@/capped@ @^moment@(fun outcome => outcome @relation@ @n@) @/moment@(@num@ # @den@)@#more@ /\@/more@@^more@.@/more@
@/row@
Proof.
@^row@
  exact I.
@/row@
@#conjunction@
  unshelve refine (proved (@#early@more _ _ (@|@@/early@two _ _ _ _@#early@)@/early@)).
@/conjunction@
@#row@
  { apply (certified _ scale@index@ @^moment@_ @/moment@@#given@rejects@index@ @/given@table@index@@#variance@ squares@index@@/variance@). vm_cast_no_check (eq_refl true). }
@/row@
Qed.
@#named@

End @name@.
@/named@
