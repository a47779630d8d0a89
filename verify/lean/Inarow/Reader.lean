import Inarow.Checker

/-! Gives a file's lines to the checker, as they arrive. -/
namespace Inarow

/-- The checker, after so many lines. -/
structure Reader where
  checker : Checker := {}
  lines : Nat := 0

namespace Reader

/-- With the number of its line. -/
abbrev Failure := Nat × Refusal

def readLine (reader : Reader) (line : Word) : Except Failure Reader :=
  let ⟨checker, lines⟩ := reader
  let hasMark := lines = 0 ∧ ({ line with stop := min line.stop 3 } : Word).is "\uFEFF"
  let hasReturn := line.start < line.stop ∧ line.bytes.get! (line.stop - 1) = '\r'.toUInt8
  let line : Word :=
    ⟨line.bytes, line.start + (if hasMark then 3 else 0), line.stop - (if hasReturn then 1 else 0)⟩
  match checker.read line.toBytes with
  | .ok checker => pure ⟨checker, lines + 1⟩
  | .error refusal => throw (lines + 1, refusal)

/-- Reads the whole lines of the text, and gives back the rest. -/
def readLines (reader : Reader) (text : Word) : Except Failure (Reader × Word) := do
  let mut reader := reader
  let mut text := text
  while let some (line, rest) := text.halves '\n' do
    reader ← reader.readLine line
    text := rest
  return (reader, text)

def readAll (input : IO.FS.Stream) : ExceptT Failure IO Reader := do
  let mut reader : Reader := {}
  let mut rest := ByteArray.empty
  -- A line that is too long is refused without waiting for its end.
  while rest.size ≤ 2 * maxLineBytes do
    let more ← input.read 65536
    if more.isEmpty then break
    let (next, unread) ← liftExcept (reader.readLines (.of (rest ++ more)))
    reader := next
    rest := unread.toBytes
  if rest.isEmpty then return reader else liftExcept (reader.readLine (.of rest))

end Reader
end Inarow
