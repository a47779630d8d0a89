/-! The words of a line. They are pieces of its bytes, so that none is copied. -/
namespace Inarow

structure Word where
  bytes : ByteArray
  (start stop : Nat)

namespace Word
variable (word : Word)

def of (bytes : ByteArray) : Word := ⟨bytes, 0, bytes.size⟩

def toBytes : ByteArray := word.bytes.extract word.start word.stop

@[inline] def is (text : String) : Bool :=
  word.stop - word.start == text.utf8ByteSize && word.toBytes == text.toUTF8

/-- The place of the first `sign` from `index` on, or the word's end. -/
def find (word : @& Word) (sign : UInt8) (index : Nat) : Nat :=
  if index < word.stop ∧ word.bytes.get! index ≠ sign then word.find sign (index + 1) else index
termination_by word.stop - index

@[inline] def has (sign : Char) : Bool := word.find sign.toUInt8 word.start < word.stop

/-- What is before the first `sign`, and what is after it. -/
@[inline] def halves (sign : Char) : Option (Word × Word) :=
  let index := word.find sign.toUInt8 word.start
  if index < word.stop then some ({ word with stop := index }, { word with start := index + 1 })
  else none

@[inline] def afterSign (sign : Char) : Option Word :=
  if word.start < word.stop ∧ word.bytes.get! word.start = sign.toUInt8 then
    some { word with start := word.start + 1 }
  else none

/-- The pieces between the signs, other than empty ones. -/
def split (word : @& Word) (sign : Char) : List Word :=
  go sign.toUInt8 word.stop [] word.stop
where
  go (sign : UInt8) (stop : Nat) (later : List Word) (index : Nat) : List Word :=
    let withPiece (_ : Unit) := if index < stop then ⟨word.bytes, index, stop⟩ :: later else later
    if index ≤ word.start then withPiece ()
    else if word.bytes.get! (index - 1) = sign then go sign (index - 1) (withPiece ()) (index - 1)
    else go sign stop later (index - 1)

def toNat? (word : @& Word) : Option Nat := if word.start < word.stop then go 0 word.start else none
where
  go (number index : Nat) : Option Nat :=
    if index < word.stop then
      let digit := word.bytes.get! index - '0'.toUInt8
      if digit < 10 then go (10 * number + digit.toNat) (index + 1) else none
    else number

end Word
end Inarow
