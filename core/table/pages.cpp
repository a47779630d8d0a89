#include "core/table/pages.hpp"

#include <sys/mman.h>

#include <cerrno>
#include <cstring>
#include <memory>
#include <string>
#include <system_error>

#include "inarow/errors.hpp"

namespace inarow {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

}  // namespace

Pages::Pages(std::size_t bytes)
    : bytes_(bytes),
      mapped_bytes_(bytes >= kHugePage ? bytes + kHugePage : bytes),
      mapping_(
          mmap(nullptr, mapped_bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)),
      data_(mapping_) {
  if (mapping_ == MAP_FAILED) {  // NOLINT(performance-no-int-to-ptr)
    const std::string cause = std::generic_category().message(errno);
    throw LimitError("cannot get " + std::to_string((bytes >> 20) + 1) +
                     " MiB of memory for a table: " + cause);
  }
  if (bytes < kHugePage) return;
  std::size_t space = mapped_bytes_;
  std::align(kHugePage, bytes, data_, space);
#ifdef MADV_HUGEPAGE
  // Random probes miss the TLB on small pages. A refusal only costs speed.
  madvise(data_, bytes, MADV_HUGEPAGE);
#endif
}

Pages::~Pages() { munmap(mapping_, mapped_bytes_); }

void Pages::zero() { std::memset(data_, 0, bytes_); }

}  // namespace inarow
