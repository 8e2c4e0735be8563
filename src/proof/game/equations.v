@^by_draws@
(** * The equations have at most one solution, by the maximum principle *)

Section Equations.
Context {move : Z -> Face -> State} {start : State}.

Lemma leads_trans {a b c} : Leads move a b -> Leads move b c -> Leads move a c.
Proof. induction 2; [easy|econstructor; eauto]. Qed.

(** A weighted sum of numbers that are not negative is 0 only if they all are. *)
Lemma sum_gaps (u v : Face -> Q) most faces :
  (forall face weight, In (face, weight) faces -> u face - v face <= most) ->
  let gap := most * weighted (fun _ => 1) faces - weighted u faces + weighted v faces in
  0 <= gap /\ forall face weight, In (face, weight) faces -> gap <= 0 -> u face - v face == most.
Proof.
  induction faces as [|[first heavy] rest IH]; cbn [weighted In]; intros bound; [split; [lra|easy]|].
  destruct IH as [positive each]; [eauto|].
  assert (0 < Zpos heavy) by reflexivity. assert (u first - v first <= most) by eauto.
  split; [nra|]. intros face weight [[= <- <-]|member] none; [|apply (each _ _ member)]; nra.
Qed.

Lemma expected_at_most u v {most face weight} :
  (forall face weight, In (face, weight) die -> u face - v face <= most) ->
  expected u - expected v == most -> In (face, weight) die -> u face - v face == most.
Proof.
  intros bound attained member. apply (proj2 (sum_gaps u v most die bound) _ _ member).
  assert (positive := whole_positive). rewrite <- attained. unfold expected. rewrite die_is_sound.
  apply Qle_lteq. right. field. lra.
Qed.

(** [P] need not be decidable, hence the two negations. *)
Lemma has_maximum (P : Z -> Prop) (d : Z -> Q) table : forall least,
  ~ ~ exists most, least <= most /\ (most = least \/ exists total, P total /\ d total = most) /\
    forall total, look table total <> None -> P total -> d total <= most.
Proof.
  induction table as [|key ? ? low IHlow high IHhigh]; intros least none.
  - apply none. exists least. split; [lra|split; [now left|now intros total []]].
  - apply (IHlow least). intros (a & ? & ? & below). apply (IHhigh a). intros (b & ? & ? & above).
    assert (others : forall total, look (node key rank number low high) total <> None -> P total ->
      total = key \/ d total <= b).
    { intros total. simpl. destruct (Z.compare_spec total key); auto.
      right. apply Qle_trans with a; auto. }
    assert (small : P key -> d key <= b).
    { intros holds. apply Qnot_lt_le. intros larger. apply none. exists (d key).
      split; [lra|split; [eauto|]]. intros total found also.
      destruct (others total found also); subst; lra. }
    apply none. exists b. split; [lra|split; [intuition (subst; auto)|]].
    intros total found also. destruct (others total found also); subst; auto.
Qed.

(** Were the largest difference positive, it would be the same after any draws, and at an end. *)
Lemma solves_le {gain u v} table : Solves move start gain u -> Solves move start gain v ->
  (forall total, Leads move start (playing total) -> look table total <> None) ->
  forall state, Leads move start state -> u state <= v state.
Proof.
  intros first second finite state reached. apply Qnot_lt_le. intros larger.
  apply (has_maximum (fun total => Leads move start (playing total))
    (fun total => u (playing total) - v (playing total)) table 0).
  intros (most & positive & attained & bound).
  assert (ended : forall outcome, Leads move start (over outcome) -> u (over outcome) == v (over outcome)).
  { intros outcome now. now rewrite (proj1 (first _ now)), (proj1 (second _ now)). }
  assert (bounded : forall state, Leads move start state -> u state - v state <= most).
  { intros [total|outcome] now; [auto|]. rewrite (ended _ now). lra. }
  assert (above := bounded _ reached). clear reached.
  destruct attained as [->|(top & reached & attained)]; [lra|].
  assert (spreads : forall state, Leads move (playing top) state -> u state - v state == most).
  { induction 1 as [|total face weight later IH member]; [now subst|].
    assert (now := leads_trans reached later).
    refine (expected_at_most (fun face => u (move total face)) (fun face => v (move total face)) _ _ member).
    - intros. apply bounded. econstructor; eauto.
    - rewrite <- IH, (proj1 (first _ now)), (proj1 (second _ now)). unfold next. ring. }
  assert (never : ~ exists outcome, Leads move (playing top) (over outcome)).
  { intros [outcome later]. assert (same := ended _ (leads_trans reached later)).
    apply spreads in later. lra. }
  subst. rewrite (proj2 (first _ reached) never), (proj2 (second _ reached) never) in above. lra.
Qed.

(** * A table is a solution

    Its numbers are those of [v], times a scale. A total with a rank above 0 has a draw that ends play
    or that leads to a lower such rank, so play can end from there. The others are worth nothing. *)

Definition descends (table : Table) (rank : Z) (state : State) : bool :=
  match state with
  | playing total =>
    match look table total with Some (lower, _) => (0 <? lower) && (lower <? rank) | None => false end
  | over _ => true
  end%Z.

Definition solves (table : Table) (gain : State -> Z) : bool :=
  every (fun total rank number =>
    weighs (fun face => worth table gain (move total face)) die (whole * (number - gain (playing total))) &&
    if 0 <? rank then existsb (fun face => descends table rank (move total (fst face))) die
    else number =? 0)%Z table.

Definition numerator (table : Table) (gain : State -> Z) (state : State) : Z :=
  match worth table gain state with Some x => x | None => 0 end.

Lemma weighs_finds {f face weight faces} : In (face, weight) faces ->
  forall sum, weighs f faces sum = true -> f face <> None.
Proof.
  induction faces as [|[first heavy] rest IH]; cbn [weighs In]; [easy|]. intros member sum.
  destruct (f first) eqn:found; [|easy]. destruct member; [congruence|eauto].
Qed.

Lemma ends {table gain} : solves table gain = true -> forall rank, (0 <= rank)%Z ->
  forall state, descends table rank state = true -> exists outcome, Leads move state (over outcome).
Proof.
  intros checked rank natural. pattern rank. apply Z_lt_induction; [|easy]. clear rank natural.
  intros rank IH [total|outcome] lower; [|exists outcome; constructor]. simpl in lower.
  destruct (look table total) as [[less number]|] eqn:found; [|easy].
  apply andb_prop in lower as [above below]. destruct (andb_prop _ _ (passes checked found)) as [_ row].
  rewrite above in row. apply existsb_exists in row as ([face weight] & member & lower).
  apply Z.ltb_lt in above, below. destruct (IH less ltac:(lia) _ lower) as [outcome later].
  exists outcome. exact (leads_trans (draw _ _ _ _ _ (here _ _) member) later).
Qed.

Section Certificate.
Variables (table : Table) (scaled : State -> Z) (scale : positive) (gain : State -> Q).
Hypothesis checked : solves table scaled = true.
Hypothesis listed : worth table scaled start <> None.
Hypothesis gains : forall state, Leads move start state -> scaled state == Zpos scale * gain state.

Let v (state : State) : Q := numerator table scaled state # scale.

Lemma closed total : Leads move start (playing total) -> look table total <> None.
Proof.
  enough (all : forall state, Leads move start state -> worth table scaled state <> None).
  { intros present%all none. apply present. simpl. now rewrite none. }
  induction 1 as [|before face weight _ IH member]; [easy|]. simpl in IH.
  destruct (look table before) as [[]|] eqn:found; [|easy].
  destruct (andb_prop _ _ (passes checked found)) as [row _]. exact (weighs_finds member _ row).
Qed.

Lemma is_solution : Solves move start gain v.
Proof.
  assert (positive : 0 < Zpos scale) by reflexivity. assert (heavy := whole_positive).
  assert (value : forall state (x : Z), worth table scaled state = Some x -> x == Zpos scale * v state).
  { intros state x found. unfold v, numerator. rewrite found, Qmake_Qdiv. now field. }
  intros [total|outcome] reached; assert (gained := gains _ reached); unfold next.
  - apply closed in reached. destruct (look table total) as [[rank number]|] eqn:found; [|easy].
    assert (now : number == Zpos scale * v (playing total)) by (apply value; simpl; now rewrite found).
    destruct (andb_prop _ _ (passes checked found)) as [row lower]. split.
    + apply (weighs_die (fun face => v (move total face)) (Zpos scale)) in row; [|auto].
      rewrite inject_Z_mult, inject_sub, now, gained in row.
      apply (Qmult_inj_l _ _ (whole * Zpos scale)); nra.
    + intros never. destruct (0 <? rank)%Z eqn:above.
      * destruct never. apply (ends checked (rank + 1)); [apply Z.ltb_lt in above; lia|].
        simpl. rewrite found, above. apply Z.ltb_lt. lia.
      * apply Z.eqb_eq in lower. subst. change (inject_Z 0) with 0 in now. nra.
  - split; [|intros []; exists outcome; constructor].
    rewrite (value (over outcome) _ eq_refl) in gained. nra.
Qed.

Lemma is_only_solution {u} : Solves move start gain u -> forall state, Leads move start state -> u state == v state.
Proof.
  intros theirs state reached. assert (ours := is_solution).
  apply Qle_antisym; eapply (solves_le table); eauto using closed.
Qed.

End Certificate.

Definition scaled (scale : positive) (gain : State -> Z) (state : State) : Z := gain state * Zpos scale.

Lemma scaled_eq scale gain state : Leads move start state -> scaled scale gain state == Zpos scale * gain state.
Proof. unfold scaled. rewrite inject_Z_mult. intros. ring. Qed.

@^variance@
Definition certifies (gain : State -> Z) (table : Table) (scale : positive) : bool :=
  solves table (scaled scale gain).

Lemma certified {gain table scale value} : certifies gain table scale = true ->
  match worth table (scaled scale gain) start with
  | Some x => Qeq_bool (x # scale) value
  | None => false
  end = true -> Mean move start gain value.
Proof.
  intros checked. destruct (worth _ _ _) as [x|] eqn:found; [|easy]. intros same%Qeq_bool_iff.
  assert (listed : worth table (scaled scale gain) start <> None) by congruence.
  split; [eexists; exact (is_solution _ _ _ _ checked listed (scaled_eq _ _))|]. intros v theirs.
  rewrite (is_only_solution _ _ _ _ checked listed (scaled_eq _ _) theirs _ (here _ _)).
  unfold numerator. now rewrite found.
Qed.
@/variance@
@#variance@
(** The gain for the square of the sum, times [scale * factor]. *)
Definition squared (gain : State -> Z) (table : Table) (scale factor : positive) (state : State) : Z :=
  gain state * Zpos factor * (2 * numerator table (scaled scale gain) state - scaled scale gain state).

Definition certifies (gain : State -> Z) (table : Table) (scale : positive)
    (squares : Table) (factor : positive) : bool :=
  solves table (scaled scale gain) && solves squares (squared gain table scale factor).

Lemma certified {gain table scale squares factor value} : certifies gain table scale squares factor = true ->
  match worth table (scaled scale gain) start, worth squares (squared gain table scale factor) start with
  | Some x, Some y => Qeq_bool (y # scale * factor) (value + (x # scale) * (x # scale))
  | _, _ => false
  end = true -> Variance move start gain value.
Proof.
  intros [first second]%andb_prop.
  destruct (worth table _ _) as [x|] eqn:mean; [|easy].
  destruct (worth squares _ _) as [y|] eqn:square; [|easy].
  intros equal%Qeq_bool_iff.
  assert (listed : worth table (scaled scale gain) start <> None) by congruence.
  assert (also : worth squares (squared gain table scale factor) start <> None) by congruence.
  split; [eexists; exact (is_solution _ _ _ _ first listed (scaled_eq _ _))|]. intros v theirs.
  assert (same := is_only_solution _ _ _ _ first listed (scaled_eq _ _) theirs).
  assert (gains : forall state, Leads move start state -> squared gain table scale factor state
    == Zpos (scale * factor) * (gain state * (2 * v state - gain state))).
  { intros state reached. unfold squared.
    rewrite (same _ reached), (Qmake_Qdiv (numerator _ _ _)), Pos2Z.inj_mul, !inject_Z_mult, inject_sub.
    rewrite inject_Z_mult, (scaled_eq _ _ _ reached).
    change (inject_Z 2) with 2. now field. }
  split; [eexists; exact (is_solution _ _ _ _ second also gains)|]. intros w others.
  rewrite (is_only_solution _ _ _ _ second also gains others _ (here _ _)), (same _ (here _ _)).
  unfold numerator. now rewrite mean, square.
Qed.
@/variance@

End Equations.

@/by_draws@
