import Lean
import Main

/-!
Prints the axioms that the checker rests on. It fails on any but Lean's standard three, and on
anything of ours that would run other code than what was proved.
-/
open Lean

def standardAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

def isOurs (module : Name) : Bool := module == `Main || module.getRoot == `Inarow

/-- Lean compiles a recursive function, once it is shown to end, as a copy under such a name. -/
def isCompiledRecursion (environment : Environment) (name : Name) : Bool :=
  (Compiler.isUnsafeRecName? name).isSome && (environment.find? name).any fun copy =>
    copy.isPartial && (environment.find? name.getPrefix).any (· matches .defnInfo _)

def audit (name : Name) (constant : ConstantInfo) : MetaM Unit := do
  let environment ← getEnv
  if (Compiler.getImplementedBy? environment name).isSome || isExtern environment name ||
      (getExportNameFor? environment name).isSome || hasInitAttr environment name ||
        isIOUnitInitFn environment name then
    throwError "{name} is tied to other code"
  if (constant.isUnsafe || constant.isPartial || constant matches .opaqueInfo _) &&
    !isCompiledRecursion environment name then
    throwError "{name} is unsafe, partial or opaque"
  for used in ← collectAxioms name do
    unless standardAxioms.contains used do throwError "{name} rests on the axiom {used}"

#check Inarow.Checker.sound
#print axioms Inarow.Checker.sound
#print axioms main

run_meta
  let environment ← getEnv
  for module in environment.header.moduleNames, data in environment.header.moduleData do
    if isOurs module then data.constants.forM fun constant => audit constant.name constant
