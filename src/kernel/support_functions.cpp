// The OpenCL C that guarded kernels call. None of it has undefined behavior for any argument, as a
// compiler may take that for leave to drop a test.

#include <cmath>

#include "base/text.h"
#include "kernel/preamble.h"
#include "kernel/spelling.h"

namespace webcl::kernel {
namespace {

using base::concat;

const std::map<std::string_view, std::string_view> kPointerFunctions{
    {"move", "$P @($P p, ulong bytes) { p.offset += bytes; return p; }"},
    {"address", "$Q uchar* @($P p) { return p.base + p.offset; }"},
    {"rank", "ulong @($P p) { return (p.tag << $S) + p.offset; }"},
    // One buffer may be passed as two arguments.
    {"same", R"(int @($P a, $P b) {
  return a.offset == b.offset && (a.tag == b.tag || (a.size != 0 && a.base == b.base));
})"},
    {"pack", "ulong @($P p) { return (p.tag << $S) + clamp((long)p.offset, -$FL, $FL); }"},
    {"unpack", R"($P @(w_context* w, ulong bits) {
  ulong tag = (bits + $FUL + 1) >> $S;
  $P p = w->$T[tag >> $C < $N ? tag >> $C : 0];
  if (p.tag != tag) p = ($P){0, 0, 0, tag};
  p.offset = bits - (tag << $S);
  return p;
})"},
};

const std::map<std::string_view, std::string_view> kSignedBuiltins{
    {"abs", "$U @($T x) { return x < ($T)0 ? ($U)(($U)0 - as_$U(x)) : as_$U(x); }"},
    {"abs_diff", "$U @($T a, $T b) { return as_$U(max(a, b)) - as_$U(min(a, b)); }"},
    {"mad_hi", "$T @($T a, $T b, $T c) { return as_$T(($U)(as_$U(mul_hi(a, b)) + as_$U(c))); }"},
};

constexpr std::string_view kIsFirst = "(get_local_id(0) | get_local_id(1) | get_local_id(2)) == 0";

std::string limitOf(const Type& type, message::Wide value) {
  return concat("(", type.number.name(), ")((", NumberType{type.number.element, 1}.name(), ")",
                static_cast<uint64_t>(value), "UL)");
}

}  // namespace

std::string Preamble::function(const std::string& name, std::string_view pattern,
                               const Blanks& blanks) {
  if (!claim(name)) return name;
  std::string definition = "static __attribute__((always_inline)) ";
  for (size_t index = 0; index < pattern.size(); ++index) {
    const char character = pattern[index];
    definition += character == '@'   ? name
                  : character == '$' ? blanks.at(pattern[++index])
                                     : std::string(1, character);
  }
  add(definition);
  return name;
}

std::string Preamble::pointerFunction(std::string_view verb, Space space) {
  return function(concat("w_", verb, "_", nameOf(space)), kPointerFunctions.at(verb),
                  {{'P', "w_" + nameOf(space)},
                   {'Q', qualifierOf(space)},
                   {'T', nameOf(space) + "_table"},
                   {'N', concat(program_.use(space).tableSize)},
                   {'S', concat(kTagShift)},
                   {'C', concat(kCheckBits)},
                   {'F', concat(kFarthestOffset)}});
}

std::string Preamble::division(Operator op, const Type& type) {
  const bool divides = op == Operator::Divide;
  const std::string overflows = concat(" | ((a == ", limitOf(type, type.integer().range().low),
                                       ") & (b == ", limitOf(type, -1), "))");
  return function(concat(divides ? "w_divide_" : "w_remainder_", type.number.name()),
                  R"($T @($T a, $T b) {
  $T result = a $O ((b == ($T)0)$V ? ($T)1 : b);
  return b == ($T)0 ? ($T)0 : result;
})",
                  {{'T', type.number.name()},
                   {'O', divides ? "/" : "%"},
                   {'V', type.isSigned() ? overflows : ""}});
}

// NaN becomes 0.
std::string Preamble::saturation(const Type& from, const Type& to) {
  const message::Range range = to.integer().range();
  const Element wide =
      from.number.element == Element::Float64 ? Element::Float64 : Element::Float32;
  const Type scalar{.kind = Type::Kind::Number, .number = {wide, 1}};
  return function(concat("w_", to.number.name(), "_of_", from.number.name()), R"($T @($F given) {
  $W x = convert_$W(given);
  $T inside = convert_$T((x > $l) & (x < $h) ? x : ($W)0);
  return convert_$M(x >= $h) ? $H : convert_$M(x <= $l) ? $L : inside;
})",
                  {{'T', to.number.name()},
                   {'F', from.number.name()},
                   {'W', NumberType{wide, from.number.width}.name()},
                   {'M', signedOf(to.number).name()},
                   {'l', spellReal(scalar, static_cast<double>(range.low))},
                   {'h', spellReal(scalar, static_cast<double>(range.high + 1))},
                   {'L', limitOf(to, range.low)},
                   {'H', limitOf(to, range.high)}});
}

std::string Preamble::readLane(const Type& vector) {
  std::string choices;
  for (size_t lane = 0; lane < vector.number.width; ++lane) {
    choices += concat("i == ", lane, " ? v.s", std::string(1, kHexDigits[lane]), " : ");
  }
  return function("w_lane_" + vector.number.name(), "$E @($T v, long i) { return $C($E)0; }",
                  {{'T', vector.number.name()},
                   {'E', NumberType{vector.number.element, 1}.name()},
                   {'C', choices}});
}

std::string Preamble::replaceLane(const Type& vector) {
  std::string choices;
  for (size_t lane = 0; lane < vector.number.width; ++lane) {
    choices += concat("if (i == ", lane, ") v.s", std::string(1, kHexDigits[lane]), " = x; ");
  }
  return function("w_with_lane_" + vector.number.name(), "$T @($T v, long i, $E x) { $Creturn v; }",
                  {{'T', vector.number.name()},
                   {'E', NumberType{vector.number.element, 1}.name()},
                   {'C', choices}});
}

// Drivers write these with signed arithmetic that can overflow.
std::string Preamble::replacement(const std::string& builtin, const Type& operand) {
  const auto found = kSignedBuiltins.find(builtin);
  if (found == kSignedBuiltins.end() || !operand.isSigned()) return "";
  return function(concat("w_", builtin, "_", operand.number.name()), found->second,
                  {{'T', operand.number.name()}, {'U', unsignedOf(operand.number).name()}});
}

// For an axis that is not a constant, on which PoCL 7.1 makes a kernel that does not link. It does
// so for a choice between the three as well.
std::string Preamble::groupId() {
  return function("w_group_id", R"(ulong @(uint axis) {
  return (axis == 0) * get_group_id(0) + (axis == 1) * get_group_id(1) + (axis == 2) * get_group_id(2);
})");
}

// How many offsets there are at which so many bytes fit.
std::string Preamble::room() {
  return function(
      "w_room", "ulong @(ulong size, ulong bytes) { return size < bytes ? 0 : size - bytes + 1; }");
}

// On a CPU the work-items take turns, so one is quicker than all.
std::string Preamble::clearLocal() {
  if (claim("w_word")) add("typedef uint __attribute__((may_alias)) w_word;");
  return function(
      "w_clear", R"(void @(__local uchar* base, uint size) {
  $L ((__local w_word*)base)[i] = 0;
})",
      {{'L', forCpu_ ? concat("if (", kIsFirst, ") for (uint i = 0; i < (size + 3) / 4; ++i)")
                     : R"(uint width = get_local_size(0), height = get_local_size(1);
  uint items = width * height * (uint)get_local_size(2);
  uint item = (uint)get_local_id(0) + width * ((uint)get_local_id(1) + height * (uint)get_local_id(2));
  _Pragma("unroll 1") for (uint i = item; i < (size + 3) / 4; i += items))"}});
}

std::string Preamble::vote() {
  return function("w_vote", R"(long @(w_context* w, long own) {
  if ($F) *w->ballot = own;
  barrier(CLK_LOCAL_MEM_FENCE);
  long outcome = *w->ballot;
  barrier(CLK_LOCAL_MEM_FENCE);
  return outcome;
})",
                  {{'F', std::string(kIsFirst)}});
}

// Fills in a message::Stray.
std::string Preamble::noteStray() {
  return function("w_stray",
                  R"(int @(w_context* w, uint site, uint object, ulong offset, ulong size) {
  __global uint* record = w->stray;
  if (record[0] != 0 || atomic_cmpxchg(record, 0, 1) != 0) return 0;
  record[1] = site;
  record[2] = object;
  record[3] = get_global_id(0);
  record[4] = get_global_id(1);
  record[5] = get_global_id(2);
  vstore2((ulong2)(offset, size), 0, (__global ulong*)(record + 6));
  return 0;
})");
}

}  // namespace webcl::kernel
