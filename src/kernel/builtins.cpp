#include "kernel/builtins.h"

#include <algorithm>

#include "base/text.h"

namespace webcl::kernel {
namespace {

using Kind = Expr::Kind;

std::set<std::string> setOf(std::string_view names) {
  const std::vector<std::string> list = base::split(names, ' ');
  return {list.begin(), list.end()};
}

// They take and return values, and touch no memory.
bool isPure(const std::string& name) {
  static const std::set<std::string> kNames = setOf(
      "acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt ceil copysign cos "
      "cosh cospi erfc erf exp exp2 exp10 expm1 fabs fdim floor fma fmax fmin fmod hypot ilogb "
      "ldexp lgamma log log2 log10 log1p logb mad maxmag minmag nan nextafter pow pown powr "
      "remainder rint rootn round rsqrt sin sinh sinpi sqrt tan tanh tanpi tgamma trunc "
      "abs abs_diff add_sat hadd rhadd clamp clz mad_hi mad_sat max min mul_hi rotate sub_sat "
      "upsample popcount mad24 mul24 degrees mix radians step smoothstep sign "
      "cross dot distance length normalize fast_distance fast_length fast_normalize "
      "isequal isnotequal isgreater isgreaterequal isless islessequal islessgreater isfinite isinf "
      "isnan isnormal isordered isunordered signbit any all bitselect select shuffle shuffle2 "
      "get_work_dim get_global_size get_global_id get_global_offset get_local_size get_local_id "
      "get_num_groups get_group_id get_image_width get_image_height get_image_depth get_image_dim "
      "get_image_channel_data_type get_image_channel_order get_image_array_size");
  static const std::set<std::string> kApproximated =
      setOf("cos divide exp exp2 exp10 log log2 log10 powr recip rsqrt sin sqrt tan");
  const bool approximate = name.starts_with("half_") || name.starts_with("native_");
  return approximate ? kApproximated.contains(name.substr(name.find('_') + 1))
                     : kNames.contains(name);
}

bool isAtomic(const std::string& name) {
  static const std::set<std::string> kOperations =
      setOf("add sub xchg inc dec cmpxchg min max and or xor");
  return (name.starts_with("atomic_") || name.starts_with("atom_")) &&
         kOperations.contains(name.substr(name.find('_') + 1));
}

class Maker {
 public:
  Maker(Program& program, Function& caller, BuiltinCall call, bool strict)
      : program_(program), caller_(caller), call_(std::move(call)), strict_(strict) {}

  Expr* make() {
    static const std::set<std::string> kFences =
        setOf("barrier mem_fence read_mem_fence write_mem_fence");
    static const std::set<std::string> kSecondResults =
        setOf("fract frexp lgamma_r modf remquo sincos");
    const std::string& name = call_.name;
    if (call_.pointee == nullptr) {
      if (name.starts_with("convert_")) return conversion();
      if ((name == "mul24" || name == "mad24") && call_.result->isSigned()) return shortProduct();
      if (name.starts_with("read_image") || name.starts_with("write_image")) return imageAccess();
      if (isPure(name) || kFences.contains(name)) return asWritten();
    } else {
      if (name.starts_with("vload") || name.starts_with("vstore")) return vectorAccess();
      if (isAtomic(name)) return through(0, call_.pointee->size, call_.pointee->size);
      if (kSecondResults.contains(name)) return withSecondResult();
      if (name.starts_with("async_work_group_")) return groupCopy();
      if (name == "wait_group_events") return groupWait();
      if (name == "prefetch") return program_.sequence(call_.arguments, nothing());
    }
    throw Refusal{call_.location,
                  base::concat("`", name, "` is not among the builtins of OpenCL C 1.2")};
  }

 private:
  Expr*& argument(size_t index) { return call_.arguments[index]; }
  Expr* asWritten() {
    return program_.builtin(call_.name, call_.result, call_.location, call_.arguments);
  }
  Expr* integer(Element element, int64_t value) {
    return program_.integer(program_.number(element), value, call_.location);
  }
  Expr* nothing() { return program_.convert(integer(Element::Int32, 0), program_.voidType()); }
  Expr* read(Variable& variable) { return program_.place(variable, call_.location); }

  void requireLenient() const {
    if (strict_) throw Refusal{call_.location, "WebCL 1.0 does not allow " + call_.name};
  }

  // To a compiler, a real that is out of an integer's range has no value at all, and a test of that
  // value proves nothing. So such conversions saturate, and make 0 of NaN.
  Expr* conversion() {
    if (!argument(0)->type->isReal() || !call_.result->isInteger()) return asWritten();
    Expr* real = argument(0);
    for (const auto& [suffix, rounding] :
         {std::pair{"_rte", "rint"}, {"_rtp", "ceil"}, {"_rtn", "floor"}}) {
      if (call_.name.ends_with(suffix))
        real = program_.builtin(rounding, real->type, call_.location, {real});
    }
    return program_.make(Kind::Saturate, call_.result, call_.location, {real});
  }

  // The same for all the operands that have a defined result, and ours cannot overflow.
  Expr* shortProduct() {
    Expr* product = program_.binary(Operator::Multiply, call_.result, argument(0), argument(1));
    return call_.name == "mul24"
               ? product
               : program_.binary(Operator::Add, call_.result, product, argument(2));
  }

  Expr* through(size_t index, uint64_t size, uint64_t alignment) {
    argument(index) = program_.make(Kind::Span, call_.pointee, call_.location, {argument(index)});
    argument(index)->value = static_cast<int64_t>(size);
    argument(index)->alignment = alignment;
    return asWritten();
  }

  // vloadn(offset, p) becomes vloadn(0, p + offset * n), and likewise its kin.
  Expr* vectorAccess() {
    const size_t last = call_.arguments.size() - 1;
    const size_t width = (last == 1 ? call_.result : argument(0)->type)->number.width;
    const bool aligned = call_.name.find("a_half") != std::string::npos;
    const uint64_t size = call_.pointee->size * (aligned && width == 3 ? 4 : width);
    argument(last) =
        program_.offset(argument(last), argument(last - 1), static_cast<int64_t>(size));
    argument(last - 1) = integer(Element::Uint64, 0);
    if (aligned) program_.use(argument(last)->type->space).punned = true;
    return through(last, size, aligned ? size : call_.pointee->size);
  }

  // The first result is owed even if the second has nowhere to go.
  Expr* withSecondResult() {
    const size_t last = call_.arguments.size() - 1;
    Expr* target =
        program_.deref(argument(last), call_.pointee, call_.pointee->alignment, call_.location);
    Variable& second = *program_.addTemporary(caller_, call_.pointee);
    argument(last) = program_.address(second, call_.location);
    std::vector<Expr*> steps;
    Variable& first =
        program_.keep(caller_, through(last, call_.pointee->size, call_.pointee->alignment), steps);
    steps.push_back(program_.assign(target, read(second)));
    return program_.sequence(steps, read(first));
  }

  // The work-items share the copying, so to wait for it is to wait for each other.
  Expr* groupCopy() {
    requireLenient();
    const bool strided = call_.arguments.size() == 5;
    const bool gathers = argument(0)->type->space == Space::Local;
    const auto stride = [&](bool applies) {
      return strided && applies ? argument(3) : integer(Element::Uint64, 1);
    };
    Expr* copy =
        makeGroupCopy(program_, *call_.pointee, call_.location,
                      {argument(0), argument(1), argument(2), stride(!gathers), stride(gathers)});
    return program_.sequence({copy}, call_.arguments.back());
  }

  Expr* groupWait() {
    requireLenient();
    return program_.sequence({argument(0)}, program_.barrier(call_.location));
  }

  Expr* imageAccess() {
    const std::string& image = argument(0)->type->imageName;
    if (!image.ends_with(" image2d_t") && !image.ends_with(" image3d_t")) {
      throw Refusal{call_.location, "WebCL has 2D and 3D images only"};
    }
    const bool sampled = argument(1)->type->kind == Type::Kind::Sampler;
    Expr*& position = argument(sampled ? 2 : 1);
    if (sampled && position->type->isReal()) position = tame(position);
    if (sampled) return asWritten();

    // With no sampler, OpenCL promises nothing outside the image.
    std::vector<Expr*> steps;
    Variable& kept = program_.keep(caller_, position, steps);
    position = read(kept);
    if (call_.result->isVoid()) argument(2) = read(program_.keep(caller_, argument(2), steps));
    const Type* integer = program_.number(Element::Int32);
    const Type* natural = program_.number(Element::Uint32);
    Expr* inside = nullptr;
    for (const auto& [lane, query] :
         {std::pair{"0", "get_image_width"}, {"1", "get_image_height"}, {"2", "get_image_depth"}}) {
      if (lane == std::string_view("2") && kept.type->number.width == 2) break;
      Expr* coordinate = program_.make(Kind::Swizzle, integer, call_.location, {read(kept)});
      coordinate->text = lane;
      Expr* side = program_.builtin(query, integer, call_.location, {argument(0)});
      Expr* test = program_.binary(Operator::Less, integer, program_.convert(coordinate, natural),
                                   program_.convert(side, natural));
      inside = inside == nullptr ? test : program_.binary(Operator::And, integer, inside, test);
    }
    Expr* otherwise = call_.result->isVoid()
                          ? nothing()
                          : program_.make(Kind::Zero, call_.result, call_.location);
    return program_.sequence(steps, program_.make(Kind::Conditional, call_.result, call_.location,
                                                  {inside, asWritten(), otherwise}));
  }

  // A driver for a CPU turns coordinates into integers with no thought of NaN or infinity.
  Expr* tame(Expr* position) {
    constexpr double kFar = 0x1p16;
    for (const auto& [name, limit] : {std::pair{"fmax", -kFar}, {"fmin", kFar}}) {
      Expr* bound = program_.make(Kind::Real, program_.number(Element::Float32), call_.location);
      bound->real = limit;
      position = program_.builtin(name, position->type, call_.location,
                                  {position, program_.convert(bound, position->type)});
    }
    return position;
  }

  Program& program_;
  Function& caller_;
  BuiltinCall call_;
  bool strict_;
};

}  // namespace

Expr* makeBuiltin(Program& program, Function& caller, BuiltinCall call, bool strict) {
  return Maker(program, caller, std::move(call), strict).make();
}

Expr* makeSampler(Program& program, const Type* type, int64_t bits, Location location,
                  bool strict) {
  const int64_t filter = bits & (kNearestBit | kLinearBit);
  if ((bits & ~(kNormalizedBit | kAddressingBits | filter)) != 0 ||
      filter == (kNearestBit | kLinearBit) || (bits & kAddressingBits) > kMirroredRepeat) {
    throw Refusal{location, "this is not a combination of the CLK_ constants for a sampler"};
  }
  if ((bits & kAddressingBits) == 0) {
    if (strict) throw Refusal{location, "WebCL 1.0 does not allow CLK_ADDRESS_NONE"};
    // Each gives the same within the image.
    bits |= filter == kLinearBit ? kClampToEdge : kClamp;
  }
  Expr* sampler = program.make(Kind::Sampler, type, location);
  sampler->value = bits;
  return sampler;
}

Expr* convertVector(Program& program, Expr* vector, const Type* wanted) {
  if (vector->type == wanted) return vector;
  if (!wanted->isVector() || wanted->number.width != vector->type->number.width ||
      (vector->type->isReal() && wanted->isInteger())) {
    throw Refusal{vector->location, "a vector needs one of the convert_ functions here"};
  }
  return program.builtin("convert_" + wanted->number.name(), wanted, vector->location, {vector});
}

}  // namespace webcl::kernel
