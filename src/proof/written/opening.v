(* @request@ *)
(* By new21. Check it with "coqc FILE.v": the standard library is all it needs. *)

Set Warnings "-deprecated-missing-stdlib".
Require Import Bool List ZArith QArith Qabs Qminmax Qround Qfield Lia Lqa.
Import ListNotations.
@#named@

Module @name@.
@/named@

(** * The game, statement for statement

    The name x is written x'. A [pause] lists the names that still matter there. Coq wants every word
    introduced before it is used, so the first lines list the words and the names. The next sections define
    each of them, and the last theorem, [answer], is about the game that they spell. *)

Open Scope Z_scope.

Notation statements
    @#used@@word@@|@@/used@@#variable@ @word@@/variable@ := @body@ (only parsing).

Coercion inject_Z : Z >-> Q.

