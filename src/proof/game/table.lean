/-! ## Tables of numbers, which are checked and not trusted

The kernel runs recursors three times as fast as it does definitions by cases. -/

noncomputable section

def order (a b : Int) : Ordering :=
  a.rec (fun m => b.rec (fun n => (Nat.ble n m).rec .lt ((Nat.beq m n).rec .gt .eq)) fun _ => .gt)
    fun m => b.rec (fun _ => .lt) fun n => (Nat.ble m n).rec .lt ((Nat.beq m n).rec .gt .eq)

theorem order_eq (a b) : order a b = if a < b then .lt else if a = b then .eq else .gt := by
  have ble m n : Nat.ble m n = decide (m <= n) := Bool.eq_iff_iff.mpr (by simp)
  have beq m n : Nat.beq m n = decide (m = n) := Bool.eq_iff_iff.mpr (by simp)
  have pick (c : Bool) (x y : Ordering) : c.rec x y = if c then y else x := by cases c <;> rfl
  cases a <;> cases b <;> simp only [order, pick, ble, beq, Int.ofNat_eq_natCast] <;> grind

theorem eq_of_order {a b} (same : order a b = .eq) : a = b := by
  grind [order_eq]

@#jumps@
def rises (low : Int) : List (Prod Int (Prod Int Int)) -> Bool
  | [] => true
  | (first, last, _) :: rest => low < first && first <= last && rises last rest

/-- The jumps are in order, so a search can stop early. -/
theorem jump_eq : jump = fun total => jumps.rec none fun j _ rest => (order total j.2.1).rec
    ((order total j.1).rec none (some j.2.2) (some j.2.2)) (some j.2.2) rest := by
  funext total
  have pick a b (x y z : Option Int) :
      (order a b).rec x y z = if a < b then x else if a = b then y else z := by
    rw [order_eq]
    split
    rfl
    split <;> rfl
  have past list : forall low, rises low list -> total <= low -> list.findSome?
      (fun (first, last, head) => if first <= total /\ total <= last then some head else none) = none := by
    induction list <;> grind [rises]
  have sorted : exists low, rises low jumps := .intro (jumps.head!.fst - 1) (by decide +kernel)
  refine sorted.elim fun low sorted => ?_
  unfold jump
  generalize jumps = list at sorted |-
  induction list generalizing low with
  | nil => rfl
  | cons j rest ih =>
    simp only [rises, Bool.and_eq_true, decide_eq_true_eq] at sorted
    have later := past rest j.2.1 sorted.right
    simp only [List.findSome?]
    rw [<- ih j.2.1 sorted.right, pick, pick]
    clear ih past pick
    by_cases within : j.1 <= total /\ total <= j.2.1 <;> simp only [within] <;> grind

@/jumps@
/-- A search tree of totals. -/
inductive Table | leaf | node (total : Int) (rank : Nat) (number : Int) (left right : Table)

def Table.find (wanted : Int) (table : Table) : Option (Prod Nat Int) :=
  table.rec none fun total rank number _ _ left right =>
    (order wanted total).rec left (some (rank, number)) right

theorem Table.find_node {wanted total rank number left right} :
    find wanted (node total rank number left right) = match order wanted total with
      | .lt => left.find wanted | .eq => some (rank, number) | .gt => right.find wanted := by
  simp only [find]
  cases order wanted total <;> rfl

def Table.all (test : Int -> Nat -> Int -> Bool) (table : Table) : Bool :=
  table.rec true fun total rank number _ _ left right => test total rank number && (left && right)

theorem Table.passes {table : Table} {test total rank number} (all : table.all test = true)
    (found : table.find total = some (rank, number)) : test total rank number = true := by
  induction table with
  | leaf => cases found
  | node key _ _ _ _ left right =>
    have (.intro own both) := Bool.and_eq_true_iff.mp all
    rw [Table.find_node] at found
    split at found
    next => exact left (Bool.and_eq_true_iff.mp both).left found
    next same => cases found; cases eq_of_order same; exact own
    next => exact right (Bool.and_eq_true_iff.mp both).right found

/-- The table's number for a total, and `ended` for an outcome. -/
def Table.worth (table : Table) (ended : State -> Int) : State -> Option Int
  | .playing total => (table.find total).map Prod.snd
  | .over outcome => some (ended (.over outcome))

/-- The sum of weight times `f`, unless that is missing for a face. -/
def weigh (f : Face -> Option Int) (list : List (Prod Face Nat)) : Option Int :=
  list.rec (some 0) fun first _ rest => (f first.fst).rec none fun x =>
    rest.rec none fun sum => some (Int.add (Int.mul (.ofNat first.snd) x) sum)

theorem weigh_cons {f first rest} : weigh f (first :: rest) = match f first.fst, weigh f rest with
    | some x, some sum => some (first.snd * x + sum) | _, _ => none := by
  simp only [weigh]
  generalize (List.rec _ _ rest : Option Int) = sum
  cases f first.fst <;> cases sum <;> rfl

theorem weigh_sum {f : Face -> Option Int} {v : Face -> Rat} {scale : Rat}
    (scaled : forall face x, f face = some x -> x = scale * v face) {list sum}
    (weighed : weigh f list = some sum) :
    sum = scale * (list.map fun (face, weight) => (weight : Rat) * v face).sum := by
  induction list generalizing sum with
  | nil => cases weighed; simp
  | cons first rest ih =>
    rw [weigh_cons] at weighed
    split at weighed
    next x _ here there =>
      cases weighed
      have := scaled _ _ here
      have := ih there
      simp [Rat.intCast_natCast] at this |-
      grind
    next => cases weighed

def whole : Nat := @whole_weight@

theorem die_is_sound : (die.map Prod.snd).sum = whole /\ 0 < whole /\
    die.all (fun (_, weight) => 0 < weight) = true := by decide +kernel

theorem whole_positive : 0 < (whole : Rat) := Rat.natCast_pos.mpr die_is_sound.right.left

theorem weigh_die {f : Face -> Option Int} {v : Face -> Rat} {scale : Rat} {sum}
    (scaled : forall face x, f face = some x -> x = scale * v face)
    (weighed : weigh f die = some sum) : sum = whole * scale * expected v := by
  have := whole_positive
  rw [weigh_sum scaled weighed, expected, die_is_sound.left]
  grind

