@! The list ends with two clauses, so that Coq finds every clause as an operand of a conjunction. If@
@! it had to match `stated` against a lone clause, it would unfold the clause, and the tactic that@
@! follows would then evaluate `within` by its definition, which takes exponential time.@
@#conjunction@
(** A long conjunction, proved with no copy of its rest at each step. *)
Inductive Proofs := two (P Q : Prop) (_ : P) (_ : Q) | more (P : Prop) (_ : P) (rest : Proofs).

Fixpoint stated (proofs : Proofs) : Prop :=
  match proofs with two P Q _ _ => P /\ Q | more P _ rest => P /\ stated rest end.

Lemma proved proofs : stated proofs.
Proof. induction proofs; simpl; auto. Qed.

@/conjunction@
