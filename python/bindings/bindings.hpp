#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "hullsvm/hullsvm.hpp"

/// Fractions cross in hexadecimal, since Python limits the length of decimal integers.
template <>
struct nanobind::detail::type_caster<hullsvm::Rational> {
  NB_TYPE_CASTER(hullsvm::Rational, const_name("fractions.Fraction"))

  bool from_python(handle fraction, std::uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    try {
      value = hullsvm::Rational(integer_from(fraction.attr("numerator")),
                                integer_from(fraction.attr("denominator")));
      return true;
    } catch (const std::exception&) {
      return false;
    }
  }

  static handle from_cpp(const hullsvm::Rational& value, rv_policy /*policy*/,
                         cleanup_list* /*cleanup*/) {
    const object fraction = module_::import_("fractions").attr("Fraction");
    return fraction(python_int(numerator(value)), python_int(denominator(value))).release();
  }

 private:
  static hullsvm::Integer integer_from(handle number) {
    hullsvm::Integer result;
    mpz_set_str(result.backend().data(), str("{:x}").format(number).c_str(), 16);
    return result;
  }

  static object python_int(const hullsvm::Integer& number) {
    std::string digits(mpz_sizeinbase(number.backend().data(), 16) + 2, '\0');
    mpz_get_str(digits.data(), 16, number.backend().data());
    return steal(PyLong_FromString(digits.c_str(), nullptr, 16));
  }
};

namespace hullsvm::python {

namespace nb = nanobind;

void bind_data(nb::module_& module);
void bind_model(nb::module_& module);
void bind_fit(nb::module_& module);
void bind_laboratory(nb::module_& module);

/// A NumPy array that owns the values.
template <class T>
nb::object array_of(std::vector<T> values) {
  auto* owned = new std::vector<T>(std::move(values));
  const nb::capsule owner(owned, [](void* p) noexcept { delete static_cast<std::vector<T>*>(p); });
  return nb::cast(nb::ndarray<nb::numpy, T>(owned->data(), {owned->size()}, owner));
}

template <class Enum>
std::optional<std::string> optional_name(const std::optional<Enum>& value) {
  return value ? std::optional(name_of(*value)) : std::nullopt;
}

/// Options with the command line's names, and their values as text.
TrainOptions options_from(const nb::dict& given);

/// Runs `work` without the GIL. A signal whose handler raises stops it, and is raised here.
void run_interruptibly(TrainOptions& options, const std::function<void()>& work);

}  // namespace hullsvm::python
