#pragma once

// The values that pass between an application and its scripts. See docs/embedding.md.

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#define WEBCL_EXPORT __attribute__((visibility("default")))

namespace webcl {

// What Value::as throws. Out of an exposed function, it reaches the script as a TypeError.
class WEBCL_EXPORT TypeError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class ElementType : uint8_t {
  Int8,
  Uint8,
  Int16,
  Uint16,
  Int32,
  Uint32,
  Int64,
  Uint64,
  Float32,
  Float64,
};

template <class T>
concept Element = std::same_as<T, float> || std::same_as<T, double> || std::same_as<T, std::byte> ||
    (std::integral<T> && !std::is_const_v<T> && !std::same_as<T, bool> && sizeof(T) <= 8);

template <Element T>
constexpr ElementType elementTypeOf() {
  if constexpr (std::floating_point<T>) {
    return sizeof(T) == 4 ? ElementType::Float32 : ElementType::Float64;
  } else {
    return static_cast<ElementType>(2 * std::countr_zero(sizeof(T)) +
                                    (std::is_signed_v<T> ? 0 : 1));
  }
}

// In bytes.
WEBCL_EXPORT size_t sizeOf(ElementType type);

// Nothing in here is promised.
namespace detail {

struct ValueAccess;

template <class T, template <class...> class Template>
inline constexpr bool kIsA = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool kIsA<Template<Arguments...>, Template> = true;

template <class T>
inline constexpr bool kIsSpan = false;
template <class T>
inline constexpr bool kIsSpan<std::span<T>> = true;

template <class T>
concept Callable = requires(T callable) {
  std::function{callable};
};

}  // namespace detail

// A copy of some data, or a reference to something that lives in a host. It is cheap to copy, any
// thread may hold or drop it, and it may outlive its host.
class WEBCL_EXPORT Value {
 public:
  enum class Type : uint8_t {
    Undefined,
    Null,
    Boolean,
    Number,
    BigInt,
    String,
    Array,
    Object,
    TypedArray,
    Function,   // the application's or a script's
    Reference,  // anything else of a script's, such as a promise, a module or a WebCLBuffer
  };
  using Array = std::vector<Value>;
  using Member = std::pair<std::string, Value>;
  using Object = std::vector<Member>;
  using Arguments = std::span<const Value>;
  using Function = std::function<Value(Arguments)>;

  Value() = default;
  Value(const Value&) = default;
  Value& operator=(const Value&) = default;
  Value(Value&& other) noexcept
      : type_(std::exchange(other.type_, Type::Undefined)),
        flag_(other.flag_),
        bits_(other.bits_),
        data_(std::move(other.data_)) {}
  Value& operator=(Value&& other) noexcept {
    type_ = std::exchange(other.type_, Type::Undefined);
    flag_ = other.flag_;
    bits_ = other.bits_;
    data_ = std::move(other.data_);
    return *this;
  }
  ~Value() = default;

  // NOLINTBEGIN(google-explicit-constructor)
  Value(std::nullptr_t) : type_(Type::Null) {}
  template <std::same_as<bool> T>
  Value(T truth) : type_(Type::Boolean), flag_(truth) {}
  template <std::floating_point T>
  Value(T number)
      : type_(Type::Number), bits_(std::bit_cast<uint64_t>(static_cast<double>(number))) {}
  // A number, unless only a BigInt holds it exactly.
  template <std::integral T>
  requires(!std::same_as<T, bool>) Value(T integer) : Value(bigInt(integer)) {
    if (bits_ <= uint64_t{1} << 53) *this = static_cast<double>(integer);
  }
  // Text is UTF-8.
  Value(std::string text);
  Value(std::string_view text) : Value(std::string(text)) {}
  Value(const char* text) : Value(std::string(text)) {}
  Value(Array items);
  Value(Object members);
  template <std::convertible_to<Value> T>
  Value(const std::vector<T>& items) : Value(Array(items.begin(), items.end())) {}
  template <std::convertible_to<Value> T>
  Value(const std::map<std::string, T>& members) : Value(Object(members.begin(), members.end())) {}
  template <std::convertible_to<Value> T>
  Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}
  // A typed array with a copy of the elements. Host::lend makes none.
  template <class T, size_t kExtent>
  requires Element<std::remove_const_t<T>> Value(std::span<T, kExtent> elements)
      : Value(typedArray(elementTypeOf<std::remove_const_t<T>>(), std::as_bytes(elements))) {}
  // A function for scripts. Its parameters are of types that as() takes, or it has the one
  // parameter Arguments. What it throws, the script gets as an Error.
  template <detail::Callable T>
  Value(T callable) : Value(wrap(std::move(callable), decltype(std::function{callable})())) {}
  // NOLINTEND(google-explicit-constructor)

  template <std::integral T>
  static Value bigInt(T integer) {
    Value value;
    value.type_ = Type::BigInt;
    if constexpr (std::is_signed_v<T>) value.flag_ = integer < 0;
    value.bits_ = value.flag_ ? 0 - static_cast<uint64_t>(integer) : static_cast<uint64_t>(integer);
    return value;
  }
  // Copies the whole elements among the bytes.
  static Value typedArray(ElementType type, std::span<const std::byte> bytes);

  Type type() const { return type_; }

  // T is Value, bool, a number type, std::string, std::string_view, std::span of an Element,
  // Object, or a std::vector, std::map or std::optional of those. Nothing is coerced or rounded to
  // an integer: this throws TypeError instead. A view lasts as long as a copy of the value does.
  template <class T>
  T as() const;

  // The parts of an array, an object and a typed array. These throw TypeError for other types.
  std::span<const Value> items() const;
  std::span<const Member> members() const;
  ElementType elementType() const;
  std::span<std::byte> bytes() const;

  // Of an array, typed array or object; otherwise 0.
  size_t size() const;
  // Undefined where there is no such part. For a Reference, use Host::get.
  Value operator[](size_t index) const;
  Value operator[](std::string_view name) const;

 private:
  friend detail::ValueAccess;

  [[noreturn]] void refuse(std::string_view wanted) const;
  [[noreturn]] static void refuseArgument(size_t index, const TypeError& cause);
  // In two's complement.
  uint64_t integerWithin(int64_t lowest, uint64_t highest) const;
  std::string_view text() const;
  std::span<std::byte> bytesOf(ElementType wanted) const;
  static Value function(Function body);

  template <class T>
  static T argument(Arguments arguments, size_t index) {
    try {
      return index < arguments.size() ? arguments[index].as<T>() : Value().as<T>();
    } catch (const TypeError& error) {
      refuseArgument(index, error);
    }
  }

  template <class Body, class Returned, class... Parameters>
  static Value wrap(Body body, const std::function<Returned(Parameters...)>& /*signature*/) {
    return function([body = std::move(body)](Arguments arguments) mutable -> Value {
      using Converted = std::tuple<std::decay_t<Parameters>...>;
      const auto convert = [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
        if constexpr (std::same_as<Converted, std::tuple<Arguments>>) {
          return Converted(arguments);
        } else {
          // Braces fix the order of evaluation.
          return Converted{argument<std::decay_t<Parameters>>(arguments, kIndex)...};
        }
      };
      constexpr std::index_sequence_for<Parameters...> kIndices;
      if constexpr (std::is_void_v<Returned>) {
        std::apply(body, convert(kIndices));
        return {};
      } else {
        return std::apply(body, convert(kIndices));
      }
    });
  }

  Type type_ = Type::Undefined;
  bool flag_ = false;
  uint64_t bits_ = 0;
  std::shared_ptr<void> data_;
};

template <class T>
T Value::as() const {
  if constexpr (std::same_as<T, Value>) {
    return *this;
  } else if constexpr (std::same_as<T, bool>) {
    if (type_ != Type::Boolean) refuse("a boolean");
    return flag_;
  } else if constexpr (std::floating_point<T>) {
    if (type_ != Type::Number) refuse("a number");
    return static_cast<T>(std::bit_cast<double>(bits_));
  } else if constexpr (std::integral<T>) {
    using Range = std::numeric_limits<T>;
    return static_cast<T>(integerWithin(Range::min(), Range::max()));
  } else if constexpr (std::same_as<T, std::string> || std::same_as<T, std::string_view>) {
    return T(text());
  } else if constexpr (detail::kIsSpan<T>) {
    using Item = T::value_type;
    const std::span<std::byte> all = bytesOf(elementTypeOf<Item>());
    return T(reinterpret_cast<Item*>(all.data()), all.size() / sizeof(Item));
  } else if constexpr (detail::kIsA<T, std::optional>) {
    return type_ == Type::Undefined || type_ == Type::Null ? T() : as<typename T::value_type>();
  } else if constexpr (std::same_as<T, Object>) {
    return T(members().begin(), members().end());
  } else if constexpr (detail::kIsA<T, std::map>) {
    T result;
    for (const Member& member : members()) {
      result.insert_or_assign(member.first, member.second.as<typename T::mapped_type>());
    }
    return result;
  } else {
    static_assert(detail::kIsA<T, std::vector>, "a webcl::Value cannot become this type");
    const size_t count = type_ == Type::TypedArray ? size() : items().size();
    T result;
    result.reserve(count);
    for (size_t index = 0; index < count; ++index) {
      result.push_back((*this)[index].as<typename T::value_type>());
    }
    return result;
  }
}

}  // namespace webcl
