(** * The language

    These are the constructs that the game uses. Each is given what follows it, as a function [next],
    and returns the law of all that can happen until play pauses or ends. *)

Definition Value := Q.

Record Name := name { cell : Z }.

(** A counter is not a [Name], so no expression can read it, and only [count] can change it. *)
Record Counter := counter { counter_cell : Z }.

(** Play pauses at the start of each round of a loop, and before each choice. A pause has a number
    of its own, and remembers some names. To read any other before it is set again is a fault. *)
Record Pause := pause { place : Z; remembered : list Name }.

Inductive State := playing (place : Z) (values : list Value) | over (outcome : Z) | rejected.

Record Memory := {
  read : Name -> option Value;
  counters : list (Counter * Z); (* Those that are terms of the outcome, with their factors. *)
  gain : Z (* What they have added to the outcome since the last pause. *)
}.

Definition write (m : Memory) (x : Name) (v : Value) : Memory :=
  {| read y := if (cell x =? cell y)%Z then Some v else read m y; counters := counters m; gain := gain m |}.

(** This makes an option empty. So if play can come to a fault, the equations have no solution. *)
Definition fault {A} : Law A := [].

Definition surely {A} (a : A) : Law A := [(a, 1%positive)].

(** Chance picks a case by its weight, and then a law follows. All those are brought to a common mass. *)
Definition mix {A B} (cases : Law B) (next : B -> Law A) : Law A :=
  let laws := map (fun '(b, weight) => (next b, weight)) cases in
  let common := fold_right (fun '(law, _) => Z.lcm (mass law)) 1%Z laws in
  if (common =? 0)%Z then fault else flat_map (fun '(law, weight) =>
    let factor := (weight * Z.to_pos (common / mass law))%positive in
    map (fun '(a, share) => (a, factor * share)%positive) law) laws.

Definition less (x y : Q) : bool := negb (Qle_bool y x).

(** The same for weights that the game works out. What has the weight 0 cannot happen. *)
Definition weighted {A B} (cases : list (B * Value)) (next : B -> Law A) : Law A :=
  let common := fold_right (fun '(_, weight) => Z.lcm (QDen (Qred weight))) 1%Z cases in
  if existsb (fun '(_, weight) => less weight 0) cases then fault else
  mix (flat_map (fun '(b, weight) =>
    if Qeq_bool weight 0 then [] else [(b, Z.to_pos (Qfloor (weight * common)))]) cases) next.

(** The whole numbers from [a] to [b]. Each is one less than the first of those after it. *)
Definition span (a b : Z) : list Z := Z.iter (b + 1 - a) (fun later => hd (b + 1) later - 1 :: later)%Z [].

(** ** Expressions *)

Record Expr := expr { eval : forall A, Memory -> (Value -> Law A) -> Law A }.
Arguments eval _ {A}.

Definition constant (v : Value) : Expr := expr (fun _ _ next => next v).

(** Names and whole numbers are expressions as they stand, also in a list. *)
Coercion value (x : Name) : Expr := expr (fun _ m next => match read m x with Some v => next v | None => fault end).
Coercion numeral (n : Z) : Expr := constant n.
Local Arguments cons {A} & _ _.

Definition is_whole (x : Value) : bool := Qeq_bool (Qfloor x) x.

(** The value of [a], which must be a whole number. *)
Definition whole {A} (a : Expr) (m : Memory) (next : Z -> Law A) : Law A :=
  eval a m (fun x => if is_whole x then next (Qfloor x) else fault).

(** Any value but 0 is true. *)
Definition test {A} (c : Expr) (m : Memory) (yes no : Memory -> Law A) : Law A :=
  eval c m (fun x => if Qeq_bool x 0 then no m else yes m).

Fixpoint evalAll {A} (m : Memory) (es : list Expr) (next : list Value -> Law A) : Law A :=
  match es with
  | [] => next []
  | e :: es => eval e m (fun v => evalAll m es (fun vs => next (v :: vs)))
  end.

Definition unary (f : Value -> Value) (a : Expr) : Expr := expr (fun _ m next => eval a m (fun x => next (f x))).
Definition binary (f : Value -> Value -> Value) (a b : Expr) : Expr :=
  expr (fun _ m next => eval a m (fun x => eval b m (fun y => next (f x y)))).
Definition division (f : Value -> Value -> Value) (a b : Expr) : Expr :=
  expr (fun _ m next => eval a m (fun x => eval b m (fun y => if Qeq_bool y 0 then fault else next (f x y)))).
Definition comparing (holds : Value -> Value -> bool) := binary (fun x y => if holds x y then 1 else 0).
Definition ifElse (c a b : Expr) : Expr :=
  expr (fun _ m next => test c m (fun m => eval a m next) (fun m => eval b m next)).
Definition sum (vs : list Value) : Value := fold_right Qplus' 0 vs.

Fixpoint alike (xs ys : list Value) : bool :=
  match xs, ys with
  | [], [] => true
  | x :: xs, y :: ys => if Qeq_bool x y then alike xs ys else false
  | _, _ => false
  end.

@#negate@
Definition negate := unary Qopp.
@/negate@
@#fraction@
Definition fraction (a b : Z) := constant (a # Z.to_pos b).
@/fraction@
@#absolute@
Definition absolute := unary Qabs.
@/absolute@
@#plus@
Definition plus := binary Qplus.
@/plus@
@#minus@
Definition minus := binary Qminus.
@/minus@
@#times@
Definition times := binary Qmult.
@/times@
@#divide@
Definition divide := division Qdiv.
@/divide@
@#floorDivide@
Definition floorDivide := division (fun x y => inject_Z (Qfloor (x / y))).
@/floorDivide@
@#modulo@
Definition modulo := division (fun x y => x - y * Qfloor (x / y)).
@/modulo@
@#lesser@
Definition lesser := binary Qmin.
@/lesser@
@#greater@
Definition greater := binary Qmax.
@/greater@
@#below@
Definition below := comparing less.
@/below@
@#atMost@
Definition atMost := comparing Qle_bool.
@/atMost@
@#equal@
Definition equal := comparing Qeq_bool.
@/equal@
@#unequal@
Definition unequal := comparing (fun x y => negb (Qeq_bool x y)).
@/unequal@
@#atLeast@
Definition atLeast := comparing (fun x y => Qle_bool y x).
@/atLeast@
@#above@
Definition above := comparing (fun x y => less y x).
@/above@
@#both@
Definition both (a b : Expr) := ifElse a (ifElse b 1%Z 0%Z) 0%Z.
@/both@
@#either@
Definition either (a b : Expr) := ifElse a 1%Z (ifElse b 1%Z 0%Z).
@/either@
@#member@

(** [e in {...}]. Each part of the set is a test of the value. *)
Definition member (e : Expr) (parts : list (Value -> Expr)) : Expr := expr (fun _ m next =>
  eval e m (fun x => eval (fold_right (fun part => ifElse (part x) 1%Z) (constant 0) parts) m next)).
Definition only (a : Expr) (x : Value) := comparing Qeq_bool (constant x) a.
Definition between (a b : Expr) (x : Value) := comparing (fun a b => is_whole x && Qle_bool a x && Qle_bool x b) a b.
@/member@

(** The item of a list that has the index [i], counted from 0. *)
Definition select {A B} (i : Expr) (m : Memory) (items : list B) (next : B -> Law A) : Law A :=
  whole i m (fun i => if (i <? 0)%Z then fault else
    match nth_error items (Z.to_nat i) with Some b => next b | None => fault end).
@#lookUp@
Definition lookUp (items : list Expr) (i : Expr) : Expr :=
  expr (fun _ m next => select i m items (fun e => eval e m next)).
@/lookUp@
@#any_list@

(** A list is a row of names. *)
Definition names (first length : Z) : list Name := map name (span first (first + length - 1)).
Definition cellOf (c : list Name) (i : Z) : Name := nth (Z.to_nat i) c (name 0).
Definition item (c : list Name) (i : Expr) : Expr :=
  expr (fun _ m next => select i m c (fun x => eval (value x) m next)).
Definition sumOf (c : list Name) : Expr := expr (fun _ m next => evalAll m (map value c) (fun vs => next (sum vs))).
@/any_list@

(** ** Dice *)

Definition uniform (a b : Expr) : Expr := expr (fun _ m next => whole a m (fun a => whole b m (fun b =>
  mix (map (fun face => (inject_Z face, 1%positive)) (span a b)) next))).
@#chance@

Definition chance (p : Expr) : Expr := expr (fun _ m next => eval p m (fun p => weighted [(1, p); (0, 1 - p)] next)).
@/chance@
@#any_faces@

(** A list of faces has pairs of a face and a weight. Each face of a range has the weight. *)
Definition faces (items : list (Expr * Expr)) : Expr := expr (fun _ m next => evalAll m (map snd items) (fun weights =>
  weighted (combine (map fst items) weights) (fun face => eval face m next))).
Definition face (e weight : Expr) := (e, weight).
Definition faceRange (a b weight : Expr) := (uniform a b, binary Qmult weight (binary (fun a b => b + 1 - a) a b)).
@/any_faces@
@#facesAndRest@

(** One more face has what the weights leave of 1. *)
Definition facesAndRest (items : list (Expr * Expr)) (rest : Expr) : Expr :=
  expr (fun _ m next => evalAll m (map snd items) (fun weights =>
    weighted ((rest, 1 - sum weights) :: combine (map fst items) weights) (fun face => eval face m next))).
@/facesAndRest@
@#rerollOnce@

(** A die whose throw stands in the relation [holds] to [n] is thrown once more. *)
Definition rerollOnce (holds : Expr -> Expr -> Expr) (n die : Expr) : Expr := expr (fun _ m next =>
  eval die m (fun x => test (holds (constant x) n) m (fun m => eval die m next) (fun _ => next x))).
@/rerollOnce@
@#rerollAlways@

(** One throw, on the condition that it does not stand in the relation [holds] to [n]. *)
Definition rerollAlways (holds : Expr -> Expr -> Expr) (n die : Expr) : Expr := expr (fun _ m next =>
  let thrown := eval die m (fun x => test (holds (constant x) n) m (fun _ => surely []) (fun _ => surely [x])) in
  mix (flat_map (fun '(stands, weight) => map (fun x => (x, weight)) stands) thrown) next).
@/rerollAlways@
@#success@

(** A die counts as 1 if its throw stands in the relation [holds] to [n], and else as 0. *)
Definition success (holds : Expr -> Expr -> Expr) (n die : Expr) := holds die n.
@/success@
@#any_cases@

(** The weights of a die that is worked out come from new21, and THIS FILE DOES NOT CHECK THEM. Such a die
    depends on the values of some [keys]. Each case has those values, and the dice that can fall. *)
Definition Case : Type := list Expr * list (list Z * Z).
Definition inCase (values : list Expr) (law : list (list Z * Z)) : Case := (values, law).

Definition byCases {A} (keys : list Expr) (cases : list Case) (m : Memory) (next : list Value -> Law A) : Law A :=
  evalAll m keys (fun known => fold_right (fun '(values, law) later => evalAll m values (fun values =>
    if alike values known then mix (map (fun '(dice, weight) => (map inject_Z dice, Z.to_pos weight)) law) next
    else later)) fault cases).
@/any_cases@
@#workedOut@

Definition workedOut (keys : list Expr) (cases : list Case) : Expr :=
  expr (fun _ m next => byCases keys cases m (fun dice => next (sum dice))).
@/workedOut@
@#any_pool@

(** Adds a weight to that of [a], so that a law lists nothing twice. *)
Fixpoint tally (a : list Value) (weight : positive) (law : Law (list Value)) : Law (list Value) :=
  match law with
  | [] => [(a, weight)]
  | (b, old) :: law => if alike a b then (b, old + weight)%positive :: law else (b, old) :: tally a weight law
  end.

(** Throws [n] dice, and takes each into a list with [add]. *)
Definition throws {A} (add : Value -> list Value -> list Value) (n die : Expr) (m : Memory)
    (next : list Value -> Law A) : Law A :=
  let once law := fold_right (fun '(b, weight) => tally b weight) []
    (mix law (fun b => eval die m (fun x => surely (add x b)))) in
  whole n m (fun n => if (n <? 0)%Z then fault else mix (Z.iter n once (surely [])) next).
@/any_pool@
@#pool@

(** The sum of [n] dice. The list has only the sum so far. *)
Definition pool (n die : Expr) : Expr :=
  expr (fun _ m next => throws (fun x vs => [sum (x :: vs)]) n die m (fun vs => next (sum vs))).
@/pool@
@#any_hand@

(** A hand lists the dice of a pool, highest first. *)
Fixpoint intoHand (x : Value) (hand : list Value) : list Value :=
  match hand with
  | [] => [x]
  | y :: lower => if Qle_bool y x then x :: hand else y :: intoHand x lower
  end.

(** These say which of a hand's dice are kept. *)
Definition Keep := list Value -> list Value.
Definition allDice : Keep := fun hand => hand.
Definition highest (k : Z) : Keep := firstn (Z.to_nat k).
Definition lowest (k : Z) : Keep := fun hand => skipn (length hand - Z.to_nat k) hand.
Definition dropHighest (k : Z) : Keep := skipn (Z.to_nat k).
Definition dropLowest (k : Z) : Keep := fun hand => firstn (length hand - Z.to_nat k) hand.
@/any_hand@
@#poolOf@

(** The sum of the kept dice. *)
Definition poolOf (keep : Keep) (n die : Expr) : Expr :=
  expr (fun _ m next => throws intoHand n die m (fun hand => next (sum (keep hand)))).
@/poolOf@

(** ** Statements *)

(** The rest of play, up to the next pause or the end. *)
Definition Rest := Memory -> Law (Edge State).

(** Play comes to this state, with the gain so far. *)
Definition reach (state : State) : Rest := fun m => surely (Edge.make (gain m) state).

(** A state has its values in lowest terms. *)
Definition stop (p : Pause) : Rest := fun m =>
  evalAll m (map value (remembered p)) (fun values => reach (playing (place p) (map Qred values)) m).

(** How play goes on from a pause. If nobody has a choice there, it has one option. *)
Record Place := { paused : Pause; wants_least : bool; offers : Memory -> list (Law (Edge State)) }.

(** A statement is given what follows it, and what follows the loop around it. It says how it
    runs, and how play goes on from the pauses within it. *)
Record Stmt := { run : Rest -> Rest -> Rest; places : Rest -> Rest -> list Place }.

(** A statement with no pause within it, and no way out of a loop. *)
Definition simple (run : Rest -> Rest) : Stmt := {| run next _ := run next; places _ _ := [] |}.

Definition before (a b : Stmt) : Stmt := {|
  run next exit := run a (run b next exit) exit;
  places next exit := places a (run b next exit) exit ++ places b next exit
|}.

Definition block (body : list Stmt) : Stmt := fold_right before (simple (fun next => next)) body.

(** What stands on the left of [=] is a name, or a slot in a list. *)
Record Target := target { locate : Memory -> (Name -> Law (Edge State)) -> Law (Edge State) }.
Coercion itself (x : Name) : Target := target (fun _ next => next x).
@#any_list@
Definition slot (c : list Name) (i : Expr) : Target := target (fun m => select i m c).
@/any_list@

(** Finds the targets in the memory [m], and sets them. Those past the last value get 0. *)
Fixpoint store (m : Memory) (next : Rest) (xs : list Target) (vs : list Value) : Rest := fun changed =>
  match xs with
  | [] => next changed
  | x :: xs => locate x m (fun x => store m next xs (tl vs) (write changed x (hd 0 vs)))
  end.
@#assign@

Definition assign (x : Target) (e : Expr) : Stmt :=
  simple (fun next m => eval e m (fun v => store m next [x] [v] m)).
@/assign@
@#assignAll@

Definition assignAll (xs : list Target) (es : list Expr) : Stmt :=
  simple (fun next m => evalAll m es (fun vs => store m next xs vs m)).
@/assignAll@
@#update@

(** [x+=e] is [update x plus e]. *)
Definition update (x : Target) (op : Expr -> Expr -> Expr) (e : Expr) : Stmt :=
  simple (fun next m => locate x m (fun x => eval (op x e) m (fun v => next (write m x v)))).
@/update@
@#count@

(** [n+=e] for a counter. As [n] is a term of every outcome, that is paid at once. *)
Definition count (n : Counter) (e : Expr) : Stmt := simple (fun next m => whole e m (fun v =>
  let factor := match find (fun '(c, _) => counter_cell c =? counter_cell n) (counters m) with
    Some (_, factor) => factor | None => 0 end in
  next {| read := read m; counters := counters m; gain := gain m + factor * v |}))%Z.
@/count@
@#deal@

(** [a,b,c=4d6]. *)
Definition deal (xs : list Target) (keep : Keep) (n die : Expr) : Stmt :=
  simple (fun next m => throws intoHand n die m (fun hand => store m next xs (keep hand) m)).
@/deal@
@#dealWorkedOut@

Definition dealWorkedOut (xs : list Target) (keys : list Expr) (cases : list Case) : Stmt :=
  simple (fun next m => byCases keys cases m (fun hand => store m next xs hand m)).
@/dealWorkedOut@
@#draw@

Definition draw (x : Target) (deck : list Name) : Stmt :=
  simple (fun next m => evalAll m (map value deck) (fun counts =>
    let cards := combine (span 0 (Z.of_nat (length deck) - 1)) (combine deck counts) in
    weighted (combine cards counts) (fun '(i, (card, count)) =>
      store m next [x] [inject_Z i] (write m card (count - 1))))).
@/draw@

Definition ifThenElse (c : Expr) (yes no : list Stmt) : Stmt := {|
  run next exit m := test c m (run (block yes) next exit) (run (block no) next exit);
  places next exit := places (block yes) next exit ++ places (block no) next exit
|}.
Definition ifThen (c : Expr) (yes : list Stmt) := ifThenElse c yes [].

(** The places of a loop, whose body is followed by [again]. *)
Definition rounds (p : Pause) (body : list Stmt) (again exit : Rest) : list Place :=
  let round := run (block body) again exit in
  {| paused := p; wants_least := false; offers m := [round m] |} :: places (block body) again exit.
@#forever@

Definition forever (p : Pause) (body : list Stmt) : Stmt :=
  {| run _ _ := stop p; places next _ := rounds p body (stop p) next |}.
@/forever@
@#whileDo@

Definition whileDo (p : Pause) (c : Expr) (body : list Stmt) : Stmt := {|
  run next _ m := test c m (stop p) next;
  places next _ := rounds p body (fun m => test c m (stop p) next) next
|}.
@/whileDo@
@#forIn@

(** [b] is read after each round, so it must be a number or a name that the body leaves alone. *)
Definition forIn (p : Pause) (i : Name) (a b : Expr) (body : list Stmt) : Stmt := {|
  run next _ m := whole a m (fun a => whole b m (fun b =>
    if (a <=? b)%Z then stop p (write m i (inject_Z a)) else next m));
  places next _ := rounds p body (fun m => eval i m (fun now => eval b m (fun b =>
    if less now b then stop p (write m i (now + 1)) else next m))) next
|}.
@/forIn@
@#exitLoop@

Definition exitLoop : Stmt := {| run _ exit := exit; places _ _ := [] |}.
@/exitLoop@
@#any_choice@

(** There is an option for each number from [a] to [b], which must not depend on chance. *)
Definition choice (least : bool) (p : Pause) (x : Target) (a b : Expr) : Stmt := {|
  run _ _ := stop p;
  places next _ := [{| paused := p; wants_least := least; offers m :=
    match whole a m (fun a => whole b m (fun b => surely (span a b))) with
    | [(range, _)] => map (fun v => store m next [x] [inject_Z v] m) range
    | _ => [fault]
    end |}]
|}.
Definition argmax := choice false.
Definition argmin := choice true.
@/any_choice@
@#given@

Definition given (c : Expr) : Stmt := simple (fun next m => test c m next (reach rejected)).
@/given@

(** This decides whether two lists of terms are equal. *)
Definition same_terms (a b : list (Counter * Z)) : {a = b} + {a <> b}.
Proof. repeat decide equality. Defined.

(** Returns [e] plus these counters, each times its factor. They have been paid on the way. *)
Definition retWith (terms : list (Counter * Z)) (e : Expr) : Stmt := simple (fun _ m =>
  if same_terms terms (counters m) then whole e m (fun outcome => reach (over outcome) m) else fault).
Definition ret := retWith [].

(** Play starts at the place 0, where every name is 0. To run off the end is a fault. *)
Definition play (terms : list (Counter * Z)) (body : list Stmt) : Game State :=
  let all := rounds (pause 0 []) body (fun _ => fault) (fun _ => fault) in
  let find here := filter (fun p => place (paused p) =? here)%Z all in
  let blank here := {| read _ := if (here =? 0)%Z then Some 0 else None; counters := terms; gain := 0 |} in
  {| start := playing 0 [];
     ended state := match state with playing _ _ => false | _ => true end;
     least state := match state with playing here _ => existsb wants_least (find here) | _ => false end;
     options state := match state with
       | playing here values =>
         match find here with
         | [p] =>
           offers p (fold_right (fun '(x, v) m => write m x v) (blank here) (combine (remembered (paused p)) values))
         | _ => [fault]
         end
       | _ => []
       end |}.

