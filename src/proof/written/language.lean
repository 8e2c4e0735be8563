/-! ## The language

These are the constructs that the game uses. Each is given what follows it, as a function `next`,
and returns the law of all that can happen until play pauses or ends. -/

abbrev Value := @#fractions@Rat@/fractions@@^fractions@Int@/fractions@

structure Name where name :: cell : Nat

/-- A counter is not a `Name`, so no expression can read it, and only `count` can change it. -/
structure Counter where counter :: cell : Nat
  deriving DecidableEq

/-- Play pauses at the start of each round of a loop, and before each choice. A pause has a number
of its own, and remembers some names. To read any other before it is set again is a fault. -/
structure Pause where pause :: (place : Nat) (remembered : List Name)

open Name (name)
open Counter (counter)
open Pause (pause)

inductive State | playing (place : Nat) (values : List Value) | over (outcome : Int) | rejected

structure Memory where
  read : Name -> Option Value
  /-- The counters that are terms of the outcome, with their factors. -/
  counters : List (Prod Counter Int)
  /-- What they have added to the outcome since the last pause. -/
  gain : Int := 0

def Memory.write (m : Memory) (x : Name) (v : Value) : Memory :=
  { m with read := fun y => (Nat.beq x.cell y.cell).rec (false := m.read y) (true := some v) }

/-- This makes an option empty. So if play can come to a fault, the equations have no solution. -/
def fault : Law A := []

def surely (a : A) : Law A := [(a, 1)]

/-- Chance picks one of the laws by its weight. All are brought to a common mass first. -/
def mix (laws : Law (Law A)) : Law A :=
  let common := fold laws 1 fun law => Nat.lcm (mass law.fst)
  bif Nat.beq common 0 then fault else fold laws [] fun law later => fold law.fst later fun case =>
    List.cons (case.fst, Nat.mul (Nat.mul law.snd case.snd) (Nat.div common (mass law.fst)))

/-- The same for weights that the game works out. What has the weight 0 cannot happen. -/
def weighted (laws : List (Prod (Law A) Value)) : Law A :=
@#fractions@
  let common : Nat := laws.foldr (fun (_, weight) => Nat.lcm weight.den) 1
@/fractions@
  if laws.any fun (_, weight) => weight < 0 then fault else mix <| laws.filterMap fun (law, weight) =>
    if weight = 0 then none else some (law, @#fractions@(weight * common).num@/fractions@@^fractions@weight@/fractions@.toNat)

/-- The whole numbers from `a` to `b`. -/
def span (a b : Int) : List Int := (List.range (b + 1 - a).toNat).map fun (i : Nat) => a + i

/-! ### Expressions -/

structure Expr where eval : {A : Type} -> Memory -> (next : Value -> Law A) -> Law A

def constant (v : Value) : Expr := .mk fun _ next => next v
def Name.value (x : Name) : Expr := .mk fun m next => (m.read x).rec (none := fault) (some := next)

/-- The value of `a`, which must be a whole number. -/
def Expr.whole (a : Expr) (m : Memory) (next : Int -> Law A) : Law A :=
  a.eval m @#fractions@fun x => if x.den = 1 then next x.num else fault@/fractions@@^fractions@next@/fractions@

/-- Any value but 0 is true. -/
def Expr.test (c : Expr) (m : Memory) (yes no : Law A) : Law A := c.eval m fun x => if x = 0 then no else yes

def evalAll (m : Memory) (es : List Expr) : (List Value -> Law A) -> Law A :=
  fold es (fun next => next []) fun e later next => e.eval m fun v => later fun vs => next (v :: vs)

def unary (f : Value -> Value) (a : Expr) : Expr := .mk fun m next => a.eval m fun x => next (f x)
def binary (f : Value -> Value -> Value) (a b : Expr) : Expr := .mk fun m next =>
  a.eval m fun x => b.eval m fun y => next (f x y)
def division (f : Value -> Value -> Value) (a b : Expr) : Expr := .mk fun m next =>
  a.eval m fun x => b.eval m fun y => if y = 0 then fault else next (f x y)
def comparison (holds : Value -> Value -> Bool) := binary fun x y => bif holds x y then 1 else 0
def ifElse (c a b : Expr) : Expr := .mk fun m next => c.test m (a.eval m next) (b.eval m next)
def negate := unary fun x => -x

/-- Names and whole numbers are expressions as they stand. -/
instance : Coe Name Expr := .mk Name.value
instance : OfNat Expr n := .mk (constant (Int.ofNat n))
instance : Neg Expr := .mk negate

@#fraction@
def fraction (a : Int) (b : Nat) := constant (mkRat a b)
@/fraction@
@#absolute@
def absolute := unary fun x => max x (-x)
@/absolute@
@#plus@
def plus := binary fun x y => x + y
@/plus@
@#minus@
def minus := binary fun x y => x - y
@/minus@
@#times@
def times := binary fun x y => x * y
@/times@
@#divide@
def divide := division fun x y => x / y
@/divide@
@#floorDivide@
def floorDivide := division fun x y => @#fractions@(x / y).floor@/fractions@@^fractions@x.fdiv y@/fractions@
@/floorDivide@
@#modulo@
def modulo := division fun x y => @#fractions@x - y * (x / y).floor@/fractions@@^fractions@x.fmod y@/fractions@
@/modulo@
@#lesser@
def lesser := binary min
@/lesser@
@#greater@
def greater := binary max
@/greater@
@#below@
def below := comparison fun x y => x < y
@/below@
@#atMost@
def atMost := comparison fun x y => x <= y
@/atMost@
@#equal@
def equal := comparison fun x y => x == y
@/equal@
@#unequal@
def unequal := comparison fun x y => x != y
@/unequal@
@#atLeast@
def atLeast := comparison fun x y => x >= y
@/atLeast@
@#above@
def above := comparison fun x y => x > y
@/above@
@#both@
def both (a b : Expr) := ifElse a (ifElse b 1 0) 0
@/both@
@#either@
def either (a b : Expr) := ifElse a 1 (ifElse b 1 0)
@/either@
@#member@

/-- `e in {...}`. Each part of the set is a test of the value. -/
def member (e : Expr) (parts : List (Value -> Expr)) : Expr := .mk fun m next => e.eval m fun x =>
  parts.foldr (fun part => (part x).test m (next 1)) (next 0)
def only (a : Expr) (x : Value) := comparison (fun x y => x == y) (constant x) a
def between (a b : Expr) (x : Value) := comparison (fun a b => @#fractions@x.den = 1 /\ @/fractions@a <= x /\ x <= b) a b
@/member@

/-- The item of a list that has the index `i`, counted from 0. -/
def Expr.select (i : Expr) (m : Memory) (list : List B) (next : B -> Law A) : Law A :=
  i.whole m fun i => if i < 0 then fault else (list[i.toNat]?.map next).getD fault
@#lookUp@
def lookUp (list : List Expr) (i : Expr) : Expr := .mk fun m next => i.select m list fun e => e.eval m next
@/lookUp@
@#any_list@

/-- A list is a row of names. -/
def names (first length : Nat) : List Name := (List.range' first length).map name
def cellOf (c : List Name) (i : Nat) : Name := c.getD i (name 0)
def item (c : List Name) (i : Expr) : Expr := .mk fun m next => i.select m c fun x => x.value.eval m next
def sumOf (c : List Name) : Expr := .mk fun m next => evalAll m (c.map Name.value) fun vs => next vs.sum
@/any_list@

/-! ### Dice -/

def uniform (a b : Expr) : Expr := .mk fun m next => a.whole m fun a => b.whole m fun b =>
  mix (fold (span a b) [] fun (face : Int) => List.cons (next face, 1))
@#chance@

def chance (p : Expr) : Expr := .mk fun m next => p.eval m fun p => weighted [(next 1, p), (next 0, 1 - p)]
@/chance@
@#any_faces@

/-- A list of faces has pairs of a face and a weight. Each face of a range has the weight. -/
def faces (list : List (Prod Expr Expr)) : Expr := .mk fun m next => evalAll m (list.map Prod.snd) fun weights =>
  weighted ((list.map fun (face, _) => face.eval m next).zip weights)
def face (e weight : Expr) := (e, weight)
def faceRange (a b weight : Expr) :=
  (uniform a b, binary (fun x y => x * y) weight (binary (fun a b => b + 1 - a) a b))
@/any_faces@
@#facesAndRest@

/-- One more face has what the weights leave of 1. -/
def facesAndRest (list : List (Prod Expr Expr)) (rest : Expr) : Expr := .mk fun m next =>
  evalAll m (list.map Prod.snd) fun weights =>
    weighted ((rest.eval m next, 1 - weights.sum) :: (list.map fun (face, _) => face.eval m next).zip weights)
@/facesAndRest@
@#rerollOnce@

/-- A die whose throw stands in the relation `holds` to `n` is thrown once more. -/
def rerollOnce (holds : Expr -> Expr -> Expr) (n die : Expr) : Expr := .mk fun m next =>
  die.eval m fun x => (holds (constant x) n).test m (die.eval m next) (next x)
@/rerollOnce@
@#rerollAlways@

/-- One throw, on the condition that it does not stand in the relation `holds` to `n`. -/
def rerollAlways (holds : Expr -> Expr -> Expr) (n die : Expr) : Expr := .mk fun m next =>
  let thrown := die.eval m fun x => (holds (constant x) n).test m (surely none) (surely (some x))
  mix (thrown.filterMap fun (stands, weight) => stands.map fun x => (next x, weight))
@/rerollAlways@
@#success@

/-- A die counts as 1 if its throw stands in the relation `holds` to `n`, and else as 0. -/
def success (holds : Expr -> Expr -> Expr) (n die : Expr) := holds die n
@/success@
@#any_cases@

/-- The weights of a die that is worked out come from new21, and THIS FILE DOES NOT CHECK THEM. Such a die
depends on the values of some `keys`. Each case has those values, and the dice that can fall. -/
abbrev Case := Prod (List Expr) (Law (List Int))
def inCase (values : List Expr) (law : Law (List Int)) : Case := (values, law)

def byCases (keys : List Expr) (cases : List Case) (m : Memory) (next : List Value -> Law A) : Law A :=
  evalAll m keys fun known => fold cases fault fun case later => evalAll m case.fst fun values =>
    if values = known then mix (case.snd.map fun (dice, weight) => (next (dice.map fun (x : Int) => x), weight))
    else later
@/any_cases@
@#workedOut@

def workedOut (keys : List Expr) (cases : List Case) : Expr := .mk fun m next =>
  byCases keys cases m fun dice => next dice.sum
@/workedOut@
@#any_pool@

/-- Adds a weight to that of `a`, so that a law lists nothing twice. -/
def tally [BEq A] (a : A) (weight : Nat) : Law A -> Law A
  | [] => [(a, weight)]
  | (b, old) :: law => bif a == b then (b, old + weight) :: law else (b, old) :: tally a weight law

/-- Throws `n` dice, and takes in each with `add`. -/
def throws [BEq B] (empty : B) (add : Value -> B -> B) (n die : Expr) (m : Memory) (next : B -> Law A) : Law A :=
  let once (law : Law B) : Law B :=
    (mix (law.map fun (b, weight) => (die.eval m fun x => surely (add x b), weight))).foldr
      (fun (b, weight) => tally b weight) []
  n.whole m fun n => if n < 0 then fault else
    mix ((n.toNat.repeat once (surely empty)).map fun (b, weight) => (next b, weight))
@/any_pool@
@#pool@

/-- The sum of `n` dice. -/
def pool (n die : Expr) : Expr := .mk (throws 0 (fun x sum => x + sum) n die)
@/pool@
@#any_hand@

/-- A hand lists the dice of a pool, highest first. -/
def intoHand (x : Value) : List Value -> List Value
  | [] => [x]
  | y :: hand => if y <= x then x :: y :: hand else y :: intoHand x hand

/-- These say which of a hand's dice are kept. -/
abbrev Keep := List Value -> List Value
def allDice : Keep := fun hand => hand
def highest (k : Nat) : Keep := fun hand => hand.take k
def lowest (k : Nat) : Keep := fun hand => hand.drop (hand.length - k)
def dropHighest (k : Nat) : Keep := fun hand => hand.drop k
def dropLowest (k : Nat) : Keep := fun hand => hand.take (hand.length - k)
@/any_hand@
@#poolOf@

/-- The sum of the kept dice. -/
def poolOf (keep : Keep) (n die : Expr) : Expr := .mk fun m next =>
  throws [] intoHand n die m fun hand => next (keep hand).sum
@/poolOf@

/-! ### Statements -/

/-- The rest of play, up to the next pause or the end. -/
abbrev Rest := Memory -> Law (Edge State)

def Pause.stop (p : Pause) : Rest := fun m =>
  evalAll m (p.remembered.map Name.value) fun values => surely { gain := m.gain, next := .playing p.place values }

/-- How play goes on from a pause. If nobody has a choice there, it has one option. -/
structure Place extends Pause where
  least : Bool := false
  options : Memory -> List (Law (Edge State))

/-- A statement is given what follows it, and what follows the loop around it. It says how it
runs, and how play goes on from the pauses within it. -/
structure Stmt where
  run : (next exit : Rest) -> Rest
  places : (next exit : Rest) -> List Place := fun _ _ => []

def Stmt.before (a b : Stmt) : Stmt where
  run next exit := a.run (b.run next exit) exit
  places next exit := a.places (b.run next exit) exit ++ b.places next exit

def block (list : List Stmt) : Stmt := list.foldr Stmt.before { run := fun next _ => next }

/-- What stands on the left of `=` is a name, or a slot in a list. -/
def Target := Memory -> (Name -> Law (Edge State)) -> Law (Edge State)
instance : Coe Name Target := .mk fun x _ next => next x
@#any_list@
def slot (c : List Name) (i : Expr) : Target := fun m next => i.select m c next
@/any_list@

/-- Finds the targets in the memory `m`, and sets them. Those past the last value get 0. -/
def store (m : Memory) (next : Rest) : List Target -> List Value -> Rest
  | [], _, changed => next changed
  | x :: xs, vs, changed => x m fun x => store m next xs vs.tail (changed.write x (vs.headD 0))
@#assign@

def assign (x : Target) (e : Expr) : Stmt where
  run next _ m := e.eval m fun v => x m fun x => next (m.write x v)
@/assign@
@#assignAll@

def assignAll (xs : List Target) (es : List Expr) : Stmt where
  run next _ m := evalAll m es fun vs => store m next xs vs m
@/assignAll@
@#update@

/-- `x+=e` is `update x plus e`. -/
def update (x : Target) (op : Expr -> Expr -> Expr) (e : Expr) : Stmt where
  run next _ m := x m fun x => (op x e).eval m fun v => next (m.write x v)
@/update@
@#count@

/-- `n+=e` for a counter. As `n` is a term of every outcome, that is paid at once. -/
def count (n : Counter) (e : Expr) : Stmt where
  run next _ m := e.whole m fun v => next { m with gain := m.gain + (m.counters.lookup n).getD 0 * v }
@/count@
@#deal@

/-- `a,b,c=4d6`. -/
def deal (xs : List Target) (keep : Keep) (n die : Expr) : Stmt where
  run next _ m := throws [] intoHand n die m fun hand => store m next xs (keep hand) m
@/deal@
@#dealWorkedOut@

def dealWorkedOut (xs : List Target) (keys : List Expr) (cases : List Case) : Stmt where
  run next _ m := byCases keys cases m fun hand => store m next xs hand m
@/dealWorkedOut@
@#draw@

def draw (x : Target) (deck : List Name) : Stmt where
  run next _ m := evalAll m (deck.map Name.value) fun counts =>
    weighted <| (deck.zip counts).mapIdx fun i (card, count) =>
      (store m next [x] [i] (m.write card (count - 1)), count)
@/draw@

def ifThenElse (c : Expr) (yes no : List Stmt) : Stmt where
  run next exit m := c.test m ((block yes).run next exit m) ((block no).run next exit m)
  places next exit := (block yes).places next exit ++ (block no).places next exit
def ifThen (c : Expr) (yes : List Stmt) := ifThenElse c yes []

/-- The places of a loop, whose body is followed by `again`. -/
def rounds (p : Pause) (body : List Stmt) (again exit : Rest) : List Place :=
  { p with options := fun m => [(block body).run again exit m] } :: (block body).places again exit
@#forever@

def forever (p : Pause) (body : List Stmt) : Stmt where
  run _ _ := p.stop
  places next _ := rounds p body p.stop next
@/forever@
@#whileDo@

def whileDo (p : Pause) (c : Expr) (body : List Stmt) : Stmt where
  run next _ m := c.test m (p.stop m) (next m)
  places next _ := rounds p body (fun m => c.test m (p.stop m) (next m)) next
@/whileDo@
@#forIn@

/-- `b` is read after each round, so it must be a number or a name that the body leaves alone. -/
def forIn (p : Pause) (i : Name) (a b : Expr) (body : List Stmt) : Stmt where
  run next _ m := a.whole m fun a => b.whole m fun b => if a <= b then p.stop (m.write i a) else next m
  places next _ := rounds p body (exit := next) fun m =>
    i.value.eval m fun now => b.eval m fun b => if now < b then p.stop (m.write i (now + 1)) else next m
@/forIn@
@#exitLoop@

def exitLoop : Stmt where run _ exit := exit
@/exitLoop@
@#any_choice@

/-- There is an option for each number from `a` to `b`, which must not depend on chance. -/
def choice (least : Bool) (p : Pause) (x : Target) (a b : Expr) : Stmt where
  run _ _ := p.stop
  places next _ := [Place.mk p least fun m =>
    match a.whole m fun a => b.whole m fun b => surely (span a b) with
    | [(range, _)] => range.map fun (v : Int) => x m fun x => next (m.write x v)
    | _ => [fault]]
def argmax := choice false
def argmin := choice true
@/any_choice@
@#given@

def given (c : Expr) : Stmt where
  run next _ m := c.test m (next m) (surely { gain := m.gain, next := .rejected })
@/given@

/-- Returns `e` plus these counters, each times its factor. They have been paid on the way. -/
def retWith (terms : List (Prod Counter Int)) (e : Expr) : Stmt where
  run _ _ m := if terms = m.counters then e.whole m fun outcome => surely { gain := m.gain, next := .over outcome }
    else fault
def ret := retWith []

/-- Play starts at the place 0, where every name is 0. To run off the end is a fault. -/
def play (counters : List (Prod Counter Int)) (body : List Stmt) : Game State :=
  let places := rounds (pause 0 []) body (fun _ => fault) fun _ => fault
  let find (place : Nat) := match places.filter fun p => p.place = place with | [p] => some p | _ => none
  { start := .playing 0 []
    ended := fun | .playing .. => false | _ => true
    least := fun | .playing place _ => (find place).any Place.least | _ => false
    options := fun
      | .playing place values => (find place).elim [fault] fun p =>
        p.options <| fold (p.remembered.zip values) { read := fun _ => if place = 0 then some 0 else none, counters }
          fun known m => m.write known.fst known.snd
      | _ => [] }

