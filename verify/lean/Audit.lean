import Lean
import Main

/-!
Prints the axioms that the checker rests on. It fails on any but Lean's standard three, and on
anything of ours by which other code could run than what was proved.
-/
open Lean

def standardAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

def isOurs (module : Name) : Bool := module == `Main || module.getRoot == `Inarow

def trusted : List Name := [`Inarow.Spec, `Inarow.Statement, `Inarow.Program]

/--
Another file could change what the words of a trusted one mean. And with `import Lean`, a file
could add a declaration that the kernel has not seen.
-/
def auditImport (module imported : Name) : MetaM Unit := do
  let isAllowed := imported == `Init || trusted.contains imported ||
    !trusted.contains module && (isOurs imported || imported == `Std.Data.HashSet)
  unless isAllowed do throwError "{module} imports {imported}"

def isTiedToOtherCode (environment : Environment) (name : Name) : Bool :=
  (Compiler.getImplementedBy? environment name).isSome || isExtern environment name ||
    (getExportNameFor? environment name).isSome || hasInitAttr environment name ||
    isIOUnitInitFn environment name

def auditConstant (constant : ConstantInfo) : MetaM Unit := do
  let name := constant.name
  if isTiedToOtherCode (← getEnv) name then throwError "{name} is tied to other code"
  if constant.isUnsafe || constant matches .opaqueInfo _ then
    throwError "{name} is unsafe, partial or opaque"
  -- Lean runs `f._unsafe_rec` in place of `f`. Only its own copy of a recursive `f` is partial.
  if (Compiler.isUnsafeRecName? name).isSome != constant.isPartial then
    throwError "{name} would be run in place of another definition"
  for used in ← collectAxioms name do
    unless standardAxioms.contains used do throwError "{name} rests on the axiom {used}"

#check Inarow.Checker.sound
#print axioms Inarow.Checker.sound
#print axioms main

run_meta
  let environment ← getEnv
  for module in environment.header.moduleNames, data in environment.header.moduleData do
    if isOurs module then
      data.imports.forM (auditImport module ·.module)
      data.constants.forM auditConstant
  unless (← getConstInfo ``main).value!.isAppOfArity ``Inarow.Program.run 2 do
    throwError "main is not Program.run"
