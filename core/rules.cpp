#include "inarow/rules.hpp"

#include "inarow/errors.hpp"

namespace inarow {

void Rules::validate() const {
  if (width < 1 || height < 1 || depth < 1) throw InputError("every side must be at least 1");
  if (k < 1) throw InputError("k must be at least 1");
  if (exact && (!is_free_placement() || depth > 1))
    throw InputError("exact is for flat boards without gravity or misere");
  if (width > kMaxWidth) {
    throw InputError("the board is too wide: the limit is " + std::to_string(kMaxWidth) +
                     " columns");
  }
  // The sides are tested first so that their product cannot overflow.
  const int most = is_free_placement() ? kMaxCells : kMaxCellsWithGravityOrMisere;
  if (height > most || depth > most || cells() > most) {
    throw InputError("the board is too large: the limit is " + std::to_string(most) + " cells" +
                     (is_free_placement() ? "" : " with gravity or misere"));
  }
}

std::string Rules::cell_name(int cell) const {
  const Point point = point_of(cell);
  std::string name(1, static_cast<char>('a' + point.column));
  name += std::to_string(point.row + 1);
  if (depth > 1) name.append(":").append(std::to_string(point.layer + 1));
  return name;
}

std::string spec_of(const Rules& rules) {
  std::string spec = std::to_string(rules.width) + 'x' + std::to_string(rules.height);
  if (rules.depth > 1) spec += 'x' + std::to_string(rules.depth);
  return spec + ",k=" + std::to_string(rules.k) + (rules.gravity ? ",gravity" : "") +
         (rules.misere ? ",misere" : "") + (rules.exact ? ",exact" : "");
}

}  // namespace inarow
