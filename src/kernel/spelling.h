#pragma once

// How names and literals look in the driver's text. Every name has a prefix of ours, so none of the
// user's can be a macro, keyword or builtin of some driver.

#include "kernel/tree.h"

namespace webcl::kernel {

std::string spell(const Variable& variable);
std::string spell(const Function& function);
std::string qualifierOf(Space space);
// The hidden parameter that is a message::Extent.
std::string extentOf(const Variable& memory);

std::string spellInteger(const Type& type, int64_t value);
std::string spellReal(const Type& type, double value);
std::string spellText(std::string_view bytes);

// A pointer that is kept in memory, or cast to an integer, is its object's tag shifted by this,
// plus its offset. So a script never learns an address.
constexpr int kTagShift = 40;
constexpr int64_t kFarthestOffset = (int64_t{1} << (kTagShift - 1)) - 1;
// The slot, and then eight bits that make it unlikely for arithmetic to arrive at another's tag.
constexpr int kCheckBits = 8;
uint64_t tagOf(const Variable& object);
// As message::Stray has it.
uint32_t objectNumber(Space space, uint32_t slot);

NumberType unsignedOf(NumberType type);
NumberType signedOf(NumberType type);

}  // namespace webcl::kernel
