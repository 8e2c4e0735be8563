@^by_draws@
/-! ## The equations have at most one solution, by the maximum principle -/

section
variable {move : Int -> Face -> State} {start : State}

theorem Leads.trans {a b c} (first : Leads move a b) (second : Leads move b c) : Leads move a c := by
  induction second with
  | here => exact first
  | draw _ member ih => exact ih.draw member

/-- A weighted sum of numbers that are not negative is 0 only if they all are. -/
theorem sum_gaps (u v : Face -> Rat) (most : Rat) (list : List (Prod Face Nat))
    (bound : forall face weight, List.Mem (face, weight) list -> u face - v face <= most) :
    exists gap, 0 <= gap /\ gap = most * (list.map Prod.snd).sum
        - (list.map fun (face, weight) => (weight : Rat) * u face).sum
        + (list.map fun (face, weight) => (weight : Rat) * v face).sum /\
      forall face weight, List.Mem (face, weight) list -> weight * (most - (u face - v face)) <= gap := by
  induction list with
  | nil => exact .intro 0 (.intro (by decide) (.intro (by simp; grind) nofun))
  | cons first rest ih =>
    apply (ih fun face weight member => bound face weight (.tail _ member)).elim
    intro gap (.intro positive (.intro sum each))
    have : 0 <= (first.snd : Rat) * (most - (u first.fst - v first.fst)) :=
      Rat.mul_nonneg Rat.natCast_nonneg (by have := bound first.fst first.snd (.head _); grind)
    refine .intro (gap + first.snd * (most - (u first.fst - v first.fst)))
      (.intro (by grind) (.intro (by simp [sum]; grind) fun face weight member => ?_))
    cases member with
    | head => grind
    | tail _ member => have := each face weight member; grind

theorem expected_at_most {u v : Face -> Rat} {most : Rat} {face weight}
    (bound : forall face weight, List.Mem (face, weight) die -> u face - v face <= most)
    (attained : expected u - expected v = most) (member : List.Mem (face, weight) die) :
    u face - v face = most := by
  apply (sum_gaps u v most die bound).elim
  intro gap (.intro _ (.intro sum each))
  have := whole_positive
  simp only [expected, die_is_sound.left] at attained sum
  have none : gap = 0 := by grind
  have weighs : 0 < (weight : Rat) :=
    Rat.natCast_pos.mpr (of_decide_eq_true (List.all_eq_true.mp die_is_sound.right.right _ member))
  have := each face weight member
  have := bound face weight member
  have := Rat.mul_pos (b := most - (u face - v face)) weighs
  grind

theorem Table.has_maximum (table : Table) (P : Int -> Prop) (d : Int -> Rat) :
    exists most, 0 <= most /\ (most = 0 \/ exists total, P total /\ d total = most) /\
      forall total, (table.find total).isSome -> P total -> d total <= most := by
  induction table with
  | leaf => exact .intro 0 (by simp [Table.find])
  | node key _ _ _ _ left right =>
    refine left.elim fun a left => right.elim fun b right => ?_
    classical
    refine .intro (max (if P key then d key else 0) (max a b)) (.intro (by grind) (.intro (by grind) ?_))
    intro total found holds
    rw [Table.find_node] at found
    split at found
    next => have := left.right.right total found holds; grind
    next same => have := eq_of_order same; grind
    next => have := right.right.right total found holds; grind

/-- Were the largest difference positive, it would be the same after any draws, and at an end. -/
theorem Solves.le {gain u v} (table : Table) (first : Solves move start gain u)
    (second : Solves move start gain v)
    (finite : forall total, Leads move start (.playing total) -> (table.find total).isSome)
    {state} (reached : Leads move start state) : u state <= v state := by
  apply (table.has_maximum (fun total => Leads move start (.playing total))
    fun total => u (.playing total) - v (.playing total)).elim
  intro most (.intro positive (.intro attained bound))
  have ended outcome (reached : Leads move start (.over outcome)) :
      u (.over outcome) = v (.over outcome) := (first _ reached).left.trans (second _ reached).left.symm
  have bounded state (reached : Leads move start state) : u state - v state <= most := by
    cases state with
    | playing total => exact bound total (finite total reached) reached
    | over outcome => have := ended outcome reached; grind
  suffices most = 0 by have := bounded state reached; grind
  refine attained.elim id fun attained => attained.elim fun top (.intro reached attained) => ?_
  have spreads state (later : Leads move (.playing top) state) : u state - v state = most := by
    induction later with
    | here => exact attained
    | draw later member ih =>
      have now := reached.trans later
      refine expected_at_most (fun _ _ member => bounded _ (now.draw member)) ?_ member
      have left := (first _ now).left
      have right := (second _ now).left
      rw [next] at left right
      grind
  by_cases ends : exists outcome, Leads move (.playing top) (.over outcome)
  case pos =>
    refine ends.elim fun outcome later => ?_
    have := ended outcome (reached.trans later)
    have := spreads _ later
    grind
  case neg =>
    have := (first _ reached).right ends
    have := (second _ reached).right ends
    grind

/-! ## A table is a solution

Its numbers are those of `v`, times a scale. A total with a rank above 0 has a draw that ends play
or that leads to a lower such rank, so play can end from there. The others are worth nothing. -/

def Table.descends (table : Table) (rank : Nat) : State -> Bool
  | .playing total => (table.find total).any fun (lower, _) => Nat.blt 0 lower && Nat.blt lower rank
  | .over _ => true

def Table.solves (table : Table) (move : Int -> Face -> State) (gain : State -> Int) : Bool :=
  table.all fun total rank number =>
    weigh (fun face => table.worth gain (move total face)) die
      == some (Int.mul (.ofNat whole) (Int.sub number (gain (.playing total)))) &&
    bif Nat.beq rank 0 then number == 0 else die.any fun (face, _) => table.descends rank (move total face)

def Table.value (table : Table) (gain : State -> Int) (scale : Nat) (state : State) : Rat :=
  ((table.worth gain state).getD 0 : Int) / scale

theorem weigh_finds {f : Face -> Option Int} {list face weight} (member : List.Mem (face, weight) list)
    (weighed : (weigh f list).isSome) : (f face).isSome := by
  induction member <;> rw [weigh_cons] at weighed <;> split at weighed <;> simp_all

theorem Table.closed {table : Table} {gain state} (checked : table.solves move gain = true)
    (listed : (table.worth gain start).isSome) (reached : Leads move start state) :
    (table.worth gain state).isSome := by
  induction reached with
  | here => exact listed
  | draw _ member ih =>
    simp only [Table.worth, Option.isSome_map] at ih
    refine (Option.isSome_iff_exists.mp ih).elim fun _ found => ?_
    have row := (Bool.and_eq_true_iff.mp (Table.passes checked found)).left
    exact weigh_finds member (Option.isSome_of_eq_some (eq_of_beq row))

theorem Table.ends {table : Table} {gain} (checked : table.solves move gain = true) (rank : Nat) :
    forall state, table.descends rank state = true -> exists outcome, Leads move state (.over outcome) := by
  induction rank using Nat.strongRecOn with | _ rank ih =>
  intro state descends
  cases state with
  | over outcome => exact .intro outcome .here
  | playing total =>
    refine ((Option.any_eq_true _ _).mp descends).elim fun (lower, _) (.intro found between) => ?_
    simp only [Bool.and_eq_true, Nat.blt_eq] at between
    have row := (Bool.and_eq_true_iff.mp (Table.passes checked found)).right
    have above : Nat.beq lower 0 = false := by cases lower; omega; rfl
    rw [above] at row
    refine (List.any_eq_true.mp row).elim fun (_, _) (.intro member descends) => ?_
    exact (ih lower between.right _ descends).imp fun _ => (Leads.here.draw member).trans

theorem Table.is_solution {table : Table} {scaled : State -> Int} {gain : State -> Rat} {scale : Nat}
    (checked : table.solves move scaled = true) (positive : 0 < scale)
    (listed : (table.worth scaled start).isSome)
    (gains : forall state, Leads move start state -> scaled state = scale * gain state) :
    Solves move start gain (table.value scaled scale) := by
  intro state reached
  have : 0 < (scale : Rat) := Rat.natCast_pos.mpr positive
  have := whole_positive
  have := gains state reached
  cases state with
  | over outcome =>
    refine .intro ?_ fun never => (never (.intro outcome .here)).elim
    simp only [Table.value, Table.worth, next, Option.getD_some]
    grind
  | playing total =>
    have present := Table.closed checked listed reached
    simp only [Table.worth, Option.isSome_map] at present
    refine (Option.isSome_iff_exists.mp present).elim fun (rank, number) found => ?_
    have row := Bool.and_eq_true_iff.mp (Table.passes checked found)
    have here : table.value scaled scale (.playing total) = number / scale := by
      simp [Table.value, Table.worth, found]
    refine .intro ?_ fun never => ?_
    next =>
      have sum := weigh_die (v := fun face => table.value scaled scale (move total face)) (scale := scale)
        (fun face x same => by simp only [Table.value, same, Option.getD_some]; grind) (eq_of_beq row.left)
      have : Int.mul (.ofNat whole) (Int.sub number (scaled (.playing total)))
        = whole * (number - scaled (.playing total)) := rfl
      rw [this, Rat.intCast_mul, Rat.intCast_sub, Rat.intCast_natCast] at sum
      rw [here, next]
      grind
    next =>
      cases rank with
      | zero => rw [here, eq_of_beq (a := number) row.right]; simp [Rat.div_def]
      | succ rank =>
        exact (never (Table.ends checked (rank + 2) _ (by simp [Table.descends, found]))).elim

theorem Table.is_only_solution {table : Table} {scaled : State -> Int} {gain v : State -> Rat} {scale : Nat}
    (checked : table.solves move scaled = true) (positive : 0 < scale)
    (listed : (table.worth scaled start).isSome)
    (gains : forall state, Leads move start state -> scaled state = scale * gain state)
    (solves : Solves move start gain v) {state} (reached : Leads move start state) :
    v state = table.value scaled scale state := by
  have ours := Table.is_solution checked positive listed gains
  have finite total (reached : Leads move start (.playing total)) : (table.find total).isSome := by
    simpa [Table.worth] using Table.closed checked listed reached
  exact Rat.le_antisymm (solves.le table ours finite reached) (ours.le table solves finite reached)

def scaled (scale : Nat) (gain : State -> Int) (state : State) : Int := scale * gain state

theorem scaled_eq (scale gain state) : (scaled scale gain state : Rat) = scale * gain state := by
  simp [scaled, Rat.intCast_natCast]

@^variance@
def Certifies (move : Int -> Face -> State) (gain : State -> Int) (table : Table) (scale : Nat) : Prop :=
  table.solves move (scaled scale gain) = true /\ 0 < scale

theorem Certifies.answer {gain table scale value} (checked : Certifies move gain table scale)
    (read : (table.worth (scaled scale gain) start).isSome /\
      table.value (scaled scale gain) scale start = value) : Mean move start (gain .) value :=
  have gains state _ := scaled_eq scale gain state
  .intro (.intro _ (Table.is_solution checked.left checked.right read.left gains)) fun _ solves =>
    (Table.is_only_solution checked.left checked.right read.left gains solves .here).trans read.right
@/variance@
@#variance@
/-- The gain for the square of the sum, times `scale * factor`. -/
def squared (gain : State -> Int) (table : Table) (scale factor : Nat) (state : State) : Int :=
  factor * gain state * (2 * (table.worth (scaled scale gain) state).getD 0 - scale * gain state)

def Certifies (move : Int -> Face -> State) (gain : State -> Int) (table : Table) (scale : Nat)
    (squares : Table) (factor : Nat) : Prop :=
  (table.solves move (scaled scale gain) = true /\ 0 < scale) /\
    squares.solves move (squared gain table scale factor) = true /\ 0 < scale * factor

theorem Certifies.answer {gain table scale squares factor value}
    (checked : Certifies move gain table scale squares factor)
    (read : (table.worth (scaled scale gain) start).isSome /\
      (squares.worth (squared gain table scale factor) start).isSome /\
      squares.value (squared gain table scale factor) (scale * factor) start
        = value + table.value (scaled scale gain) scale start * table.value (scaled scale gain) scale start) :
    Variance move start (gain .) value := by
  have (.intro (.intro first positive) (.intro second both)) := checked
  have gains state (_ : Leads move start state) := scaled_eq scale gain state
  refine .intro (.intro _ (Table.is_solution first positive read.left gains)) fun v solves => ?_
  have same {state} := Table.is_only_solution (state := state) first positive read.left gains solves
  have gains state (reached : Leads move start state) : squared gain table scale factor state
      = (scale * factor : Nat) * (gain state * (2 * v state - gain state)) := by
    have : 0 < (scale : Rat) := Rat.natCast_pos.mpr positive
    simp [same reached, squared, Table.value, Rat.intCast_natCast]
    grind
  refine .intro (.intro _ (Table.is_solution second both read.right.left gains)) fun _ solves => ?_
  rw [Table.is_only_solution second both read.right.left gains solves .here, same .here]
  exact read.right.right
@/variance@

end

@/by_draws@
