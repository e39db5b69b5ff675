// A driver's printf trusts its format. So we read the format, and make the arguments match it.

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "kernel/builtins.h"

namespace webcl::kernel {
namespace {

using Kind = Expr::Kind;

struct Specifier {
  size_t vectorWidth = 1;
  std::string_view length;
  char conversion = '\0';
  // From the percent sign to the conversion, within the format.
  std::string_view text;
};

class FormatReader {
 public:
  FormatReader(std::string_view format, Location location) : rest_(format), location_(location) {}

  std::optional<Specifier> next() {
    constexpr size_t kWidest = 200;
    constexpr size_t kMostDigits = 100;
    do {
      const size_t skipped = rest_.find('%');
      if (skipped == rest_.npos) return {};
      rest_.remove_prefix(skipped + 1);
    } while (take("%"));
    const char* percent = rest_.data() - 1;
    while (take("-") || take("+") || take(" ") || take("#") || take("0")) continue;
    if (number() > kWidest || (take(".") && number() > kMostDigits)) {
      throw Refusal{location_, "printf's limits are a width of 200 and a precision of 100"};
    }
    Specifier specifier;
    if (take("v")) specifier.vectorWidth = number();
    for (const std::string_view length : {"hh", "hl", "h", "l"}) {
      if (specifier.length.empty() && take(length)) specifier.length = length;
    }
    if (!rest_.empty()) specifier.conversion = rest_.front();
    specifier.text = {percent, rest_.data() + (rest_.empty() ? 0 : 1)};
    return specifier;
  }

 private:
  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  size_t number() {
    size_t value = 0;
    for (; !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; rest_.remove_prefix(1)) {
      value = std::min<size_t>(10 * value + (rest_[0] - '0'), UINT16_MAX);
    }
    return value;
  }

  std::string_view rest_;
  Location location_;
};

bool isText(const Expr& value) {
  return value.is(Kind::Conditional) ? isText(value[1]) && isText(value[2]) : value.is(Kind::Text);
}

bool mentionsText(const Expr& value) {
  return value.is(Kind::Conditional) ? mentionsText(value[1]) || mentionsText(value[2])
                                     : value.is(Kind::Text);
}

// Null if the value will not do.
Expr* fit(Program& program, const Specifier& specifier, Expr* value) {
  const auto among = [&](std::string_view letters) {
    return letters.find(specifier.conversion) != letters.npos;
  };
  const std::string_view length = specifier.length;
  const bool plain = specifier.vectorWidth == 1 && length.empty();
  if (among("s")) return plain && isText(*value) ? value : nullptr;
  const Type& type = *value->type;
  if (among("p")) {
    const bool matches = plain && type.isPointer() && !mentionsText(*value);
    return matches ? program.convert(value, program.number(Element::Int64)) : nullptr;
  }
  if (!type.isNumber() || mentionsText(*value) || type.number.width != specifier.vectorWidth) {
    return nullptr;
  }
  const bool wantsReal = among("aAeEfFgG");
  if (!wantsReal && !among("diouxX") && !(plain && among("c"))) return nullptr;
  if (type.isVector()) {
    const size_t size = length == "hh" ? 1 : length == "h" ? 2 : length == "hl" ? 4 : 8;
    const bool matches = !length.empty() && size == traitsOf(type.number.element).size;
    return matches && wantsReal == type.isReal() ? value : nullptr;
  }
  if (length == "hl" || (wantsReal && length.starts_with('h'))) return nullptr;
  if (wantsReal && type.number.element == Element::Float64) return value;
  const Element integer = length == "l" ? Element::Int64 : Element::Int32;
  return program.convert(value, program.number(wantsReal ? Element::Float32 : integer));
}

}  // namespace

Expr* makePrintf(Program& program, std::vector<Expr*> arguments, Location location) {
  if (arguments.empty() || !arguments[0]->is(Kind::Text)) {
    throw Refusal{location, "printf's format must be a string literal"};
  }
  const std::string written = std::exchange(arguments[0]->text, {});
  FormatReader format(written, location);
  const char* copied = written.data();
  size_t used = 1;
  while (const std::optional<Specifier> specifier = format.next()) {
    const std::string name = base::concat("printf's `", specifier->text, "`");
    if (used == arguments.size()) throw Refusal{location, name + " has no argument"};
    Expr* fitted = fit(program, *specifier, arguments[used]);
    if (fitted == nullptr) {
      throw Refusal{arguments[used]->location,
                    name +
                        " does not suit this argument. It prints numbers, pointers, vectors "
                        "with their exact width and length, as in %v4hlf, and string literals"};
    }
    arguments[used++] = fitted;
    if (specifier->conversion != 'p') continue;
    // A pointer shows as the number that a cast gives, which is no address.
    arguments[0]->text.append(copied, &specifier->text.back()).append("lx");
    copied = &specifier->text.back() + 1;
  }
  arguments[0]->text.append(copied, written.data() + written.size());
  std::vector<Expr*> surplus(arguments.begin() + static_cast<long>(used), arguments.end());
  std::erase_if(surplus, [](const Expr* value) { return mentionsText(*value); });
  arguments.resize(used);
  return program.sequence(surplus, program.builtin("printf", program.number(Element::Int32),
                                                   location, std::move(arguments)));
}

}  // namespace webcl::kernel
