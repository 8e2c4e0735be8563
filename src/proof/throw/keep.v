@#uses_keep@
(** The highest of a pool are found face by face. Let the face [v], of weight [w], lie above all
    those of [low]. A throw of all these faces either shows [v], which is then the first to be kept,
    or is a throw of [low]. That gives a triangle like Pascal's, over [n] throws of [low] and [m] of
    all. *)

Lemma place_comm x y xs : place x (place y xs) = place y (place x xs).
Proof.
  induction xs as [|z xs IH];
    repeat (simpl; match goal with |- context [(?a <? ?b)%Z] => destruct (Z.ltb_spec a b) end);
    try lia; try congruence; now replace y with x by lia.
Qed.

Lemma pool_ext s g h n : (forall xs, g xs == h xs) ->
  forall xs, pool (weigh s) n g xs == pool (weigh s) n h xs.
Proof. intros same. induction n; intros xs; simpl; auto using weigh_ext. Qed.

Definition tops (v : Z) : Entries -> bool := forallb (fun e => (fst e <=? v)%Z).

Lemma pool_top s v g n : tops v s = true ->
  forall xs, pool (weigh s) n g (v :: xs) == pool (weigh s) n (fun xs => g (v :: xs)) xs.
Proof.
  intros top. induction n as [|n IH]; intros xs; simpl; [easy|].
  rewrite <- (weigh_ext _ _ _ (fun x => IH (place x xs))). generalize (pool (weigh s) n g). clear IH.
  intros h. induction s as [|[x w] s IH]; simpl in *; [easy|].
  apply andb_prop in top as [below%Z.leb_le top]. now rewrite IH, (proj2 (Z.ltb_ge v x) below).
Qed.

Lemma pool_step (v w : Z) low g n : forall xs,
  pool (weigh low) n (fun xs => weigh ((v, w) :: low) (fun x => g (place x xs))) xs
    == w * pool (weigh low) n g (place v xs) + pool (weigh low) (S n) g xs.
Proof.
  induction n as [|n IH]; intros xs; [easy|].
  apply weigh_linear. intros x. rewrite place_comm. apply IH.
Qed.

Section Pools.
Variable dropped : nat.

(** [t] is the table of all but the [dropped] lowest of [n] throws of [low] and [m] of [all]. *)
Definition Cell (all low : Entries) (m n : nat) (t : Entries) : Prop := forall f,
  weigh t f == pool (weigh low) n
    (pool (weigh all) m (fun xs => f (fold_right Z.add 0%Z (firstn (n + m - dropped) xs)))) [].

Fixpoint Row (cell : nat -> Entries -> Prop) (n : nat) (row : list Entries) : Prop :=
  match row with
  | [] => True
  | t :: row => cell n t /\ Row cell (S n) row
  end.

(** The first cell of the row lacks [short] throws to keep any more. *)
Fixpoint next_row (v w : Z) (short : nat) (row : list Entries) : list Entries :=
  match row with
  | s :: (t :: _) as rest =>
      merge (image (Z.add (if short then v else 0%Z)) w s) t :: next_row v w (pred short) rest
  | _ => []
  end.

Lemma next_row_holds v w low m row : tops v low = true -> forall n,
  Row (Cell ((v, w) :: low) low m) n row ->
  Row (Cell ((v, w) :: low) low (S m)) n (next_row v w (dropped - (n + m)) row).
Proof.
  intros top. induction row as [|s [|t row] IH]; [easy..|]. intros n [first rest]. split.
  2: replace (pred _) with (dropped - (S n + m))%nat by lia; now apply IH.
  assert (all : tops v ((v, w) :: low) = true) by (simpl; now rewrite Z.leb_refl).
  intros f. rewrite weigh_merge, weigh_image, (first _), (proj1 rest f), Nat.add_succ_r.
  etransitivity; [|symmetry; apply pool_step]. apply Qplus_inj_r, Qmult_comp; [easy|].
  simpl place. rewrite pool_top by easy. apply pool_ext. intros xs.
  rewrite pool_top by easy. apply pool_ext. intros ys.
  destruct (dropped - (n + m))%nat eqn:short.
  - now replace (S (n + m) - dropped)%nat with (S (n + m - dropped)) by lia.
  - replace (S (n + m) - dropped)%nat with O by lia. now replace (n + m - dropped)%nat with O by lia.
Qed.

(** The first cell of each of [count] rows. *)
Fixpoint edge (v w : Z) (count short : nat) (row : list Entries) : list Entries :=
  match count, row with
  | S count, t :: _ => t :: edge v w count (pred short) (next_row v w short row)
  | _, _ => []
  end.

Lemma edge_holds v w low any count : tops v low = true -> forall m row,
  Row (Cell ((v, w) :: low) low m) 0 row ->
  Row (Cell any ((v, w) :: low) 0) m (edge v w count (dropped - m) row).
Proof.
  intros top. induction count as [|count IH]; intros m [|t row] holds; [easy..|]. split.
  - intros f. rewrite Nat.add_0_r. apply holds.
  - replace (pred _) with (dropped - S m)%nat by lia. now apply IH, (next_row_holds _ _ _ _ _ top O).
Qed.

(** The tables of 0 to [count] throws of some faces, which come from the highest down. *)
Fixpoint pools (count : nat) (s : Entries) : list Entries :=
  match s with
  | [] => [(0, 1)%Z] :: repeat [] count
  | (v, w) :: low => if tops v low then edge v w (S count) (dropped - 0) (pools count low) else []
  end.

Lemma pools_hold count s : forall any, Row (Cell any s 0) 0 (pools count s).
Proof.
  induction s as [|[v w] low IH]; intros any; cbn [pools].
  - split; [intros f; simpl; ring|]. generalize O at 2.
    induction count as [|count IH]; intros n; [easy|]. split; [easy|apply IH].
  - destruct (tops v low) eqn:top; [now apply edge_holds|easy].
Qed.
End Pools.

Lemma row_nth cell t i : forall n row, Row cell n row -> nth_error row i = Some t -> cell (i + n)%nat t.
Proof.
  induction i as [|i IH]; intros n [|s row] holds found; try easy; destruct holds as [first rest].
  - now injection found as <-.
  - rewrite Nat.add_succ_comm. now apply (IH _ row).
Qed.

Lemma highest_agrees kept count {a} (s : Table a) :
  let n := Z.to_nat count in
  let cell := nth_error (pools (n - Z.to_nat kept) n (rev_append (entries s) [])) n in
  Agrees (highest kept count a) (match cell with Some t => t | None => [] end)
    (if cell then if kept <=? count then Nat.iter n (Z.mul (total s)) 1 else 0 else 0)%Z.
Proof.
  intros n cell. destruct cell as [t|] eqn:found; [|easy].
  destruct (Z.leb_spec kept count); [|easy]. intros good f.
  rewrite (row_nth _ _ _ _ _ (pools_hold _ _ _ []) found f), !Nat.add_0_r.
  replace (n - (n - Z.to_nat kept))%nat with (Z.to_nat kept) by lia.
  unfold highest. fold n. generalize ([] : list Z). clearbody n. clear cell found.
  induction n as [|n IH]; intros xs; simpl in *; [field|].
  apply Z.neq_mul_0 in good as [first others].
  rewrite (agrees s first), (weigh_div _ _ _ _ (fun x => IH others (place x xs))).
  rewrite weigh_reverse, inject_Z_mult. field. split; now apply nonzero.
Qed.

Definition of_highest {kept count a} (s : Table a) : Table (highest kept count a) :=
  let n := Z.to_nat count in
  let cell := nth_error (pools (n - Z.to_nat kept) n (rev_append (entries s) [])) n in
  Build_Table _ (match cell with Some t => t | None => [] end)
    (if cell then if kept <=? count then Nat.iter n (Z.mul (total s)) 1 else 0 else 0)%Z
    (highest_agrees kept count s).

@/uses_keep@
