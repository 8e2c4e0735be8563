(** * Tables of numbers, which are checked and not trusted *)

(** A search tree of totals. *)
Inductive Table := leaf | node (total rank number : Z) (low high : Table).

Fixpoint look (table : Table) (wanted : Z) : option (Z * Z) :=
  match table with
  | leaf => None
  | node total rank number low high =>
    match (wanted ?= total)%Z with
    | Eq => Some (rank, number)
    | Lt => look low wanted
    | Gt => look high wanted
    end
  end.

Fixpoint every (test : Z -> Z -> Z -> bool) (table : Table) : bool :=
  match table with
  | leaf => true
  | node total rank number low high => test total rank number && every test low && every test high
  end.

Lemma passes {test table total rank number} : every test table = true ->
  look table total = Some (rank, number) -> test total rank number = true.
Proof.
  induction table as [|key ? ? low ? high]; simpl; [easy|].
  rewrite !andb_true_iff. destruct (Z.compare_spec total key); intuition congruence.
Qed.

(** The table's number for a total, and [ended] for an outcome. *)
Definition worth (table : Table) (ended : State -> Z) (state : State) : option Z :=
  match state with
  | playing total => option_map snd (look table total)
  | over _ => Some (ended state)
  end.

(** Whether [f] is there for every face, and the sum of weight times [f] is [sum]. *)
Fixpoint weighs (f : Face -> option Z) (faces : list (Face * positive)) (sum : Z) : bool :=
  match faces with
  | [] => sum =? 0
  | (face, weight) :: rest =>
    match f face with Some x => weighs f rest (sum - Zpos weight * x) | None => false end
  end%Z.

Lemma inject_sub (a b : Z) : (a - b)%Z == a - b.
Proof. unfold Z.sub. now rewrite inject_Z_plus, inject_Z_opp. Qed.

Lemma inject_positive (a : Z) : (0 < a)%Z -> 0 < a.
Proof. now rewrite Zlt_Qlt. Qed.

Definition whole : Z := @whole_weight@.

Lemma die_is_sound : weighted (fun _ => 1) die == whole.
Proof. apply Qeq_bool_iff. vm_cast_no_check (eq_refl true). Qed.

Lemma whole_positive : 0 < whole.
Proof. reflexivity. Qed.

Local Opaque die whole.

Lemma weighs_die {f sum} (v : Face -> Q) (scale : Q) : weighs f die sum = true ->
  (forall face (x : Z), f face = Some x -> x == scale * v face) -> sum == whole * scale * expected v.
Proof.
  intros weighed scaled. assert (positive := whole_positive).
  unfold expected. rewrite die_is_sound.
  enough (same : sum == scale * weighted v die) by (rewrite same; field; lra).
  revert sum weighed. induction die as [|[face weight] rest IH]; cbn [weighs weighted]; intros sum weighed.
  - apply Z.eqb_eq in weighed. subst. change (0 == scale * 0). ring.
  - destruct (f face) as [x|] eqn:found; [|easy]. apply IH in weighed.
    rewrite inject_sub, inject_Z_mult, (scaled _ _ found) in weighed. lra.
Qed.

