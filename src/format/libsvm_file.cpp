// LIBSVM has a function for each pair of its classes (i, j), which is positive for i. Its support
// rows are listed class by class, each with a coefficient against every other class.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <map>

#include "data/class_pairs.hpp"
#include "data/labels.hpp"
#include "format/peer_models.hpp"
#include "support/fail.hpp"
#include "support/limits.hpp"

namespace hullsvm {
namespace {

constexpr std::array<std::string_view, 5> kernel_names{"linear", "polynomial", "rbf", "sigmoid",
                                                       "precomputed"};

/// Where a row of one class keeps its coefficient against another.
std::size_t slot_of(Index own, Index other) { return other < own ? other : other - 1; }

class Header {
 public:
  /// Takes the lines up to "SV" from the text.
  explicit Header(std::string_view& text) {
    while (true) {
      if (text.empty()) fail("it has no line \"SV\".");
      std::string_view line = take_line(text);
      const std::string_view key = take_token(line);
      if (key == "SV") return;
      for (auto word = take_token(line); !word.empty(); word = take_token(line)) {
        words_[key].push_back(word);
      }
    }
  }

  bool has(std::string_view key) const { return words_.contains(key); }
  const std::vector<std::string_view>& words(std::string_view key, std::size_t count) const {
    if (!has(key) || words_.at(key).size() != count) {
      fail("its line {} should have {}.", quote(key), count_of(count, "value"));
    }
    return words_.at(key);
  }
  std::string_view word(std::string_view key) const { return words(key, 1)[0]; }

 private:
  std::map<std::string_view, std::vector<std::string_view>> words_;
};

Kernel kernel_of(const Header& header) {
  const std::string_view name = header.word("kernel_type");
  PeerKernel kernel;
  kernel.kind =
      std::size_t(std::find(kernel_names.begin(), kernel_names.end(), name) - kernel_names.begin());
  if (kernel.kind == kernel_names.size()) fail("the kernel {} is not known.", quote(name));
  if (kernel.kind == 1) kernel.degree = peer_count(header.word("degree"), limits::degree);
  if (kernel.kind % 4 != 0) kernel.gamma = peer_number(header.word("gamma"));
  if (kernel.kind % 2 == 1) kernel.coef0 = peer_number(header.word("coef0"));
  return kernel.meaning();
}

void read_classes(const Header& header, std::string_view lines, std::size_t rows,
                  ModelParts& parts) {
  const std::size_t classes = peer_count(header.word("nr_class"), limits::trained_classes);
  if (classes < 2) fail("it has fewer than two classes.");
  for (const auto label : header.words("label", classes))
    parts.classes.push_back(canonical_label(label));
  std::vector<std::size_t> starts{0};
  for (const auto size : header.words("nr_sv", classes))
    starts.push_back(starts.back() + peer_count(size, rows));
  if (starts.back() != rows) fail("its classes' support rows do not add up to {}.", rows);
  const std::vector<double> coefficients = read_support_lines(lines, rows, classes - 1, parts);

  parts.ties = Ties::by_order;
  const std::size_t pairs = pair_count(classes);
  const auto& rho = header.words("rho", pairs);
  for (const ClassPair& pair : class_pairs(classes)) {
    const std::size_t k = parts.functions.size();
    DecisionFunction& f = parts.functions.emplace_back();
    f.b = peer_number(rho[k]);
    if (header.has("probA")) {
      f.calibration = {-peer_number(header.words("probA", pairs)[k]),
                       peer_number(header.words("probB", pairs)[k])};
    }
    for (const std::size_t side : {0U, 1U}) {
      for (std::size_t row = starts[pair[side]]; row < starts[pair[side] + 1]; ++row) {
        const double value =
            coefficients[row * (classes - 1) + slot_of(pair[side], pair[1 - side])];
        if (value == 0) continue;
        f.rows.push_back(static_cast<Index>(row));
        f.coefficients.push_back(-value);
      }
    }
  }
}

void require_whole_labels(const ModelParts& parts) {
  for (const std::string& label : parts.classes) {
    int value = 0;
    const auto [end, error] = std::from_chars(label.data(), label.data() + label.size(), value);
    if (error == std::errc() && end == label.data() + label.size()) continue;
    fail(
        "LIBSVM's format has no place for the label {}: its labels are whole numbers. Number the "
        "classes in the data, and train again.",
        quote(label));
  }
}

/// The lines from "nr_class" on. Our classes are listed last first, unless they are LIBSVM's own,
/// so that a value of 0 picks the same class in both tools.
std::string classes_text(const ModelParts& parts, const std::vector<SupportLine>& lines) {
  const auto classes = static_cast<Index>(parts.classes.size());
  const bool reverses = parts.ties == Ties::by_values;
  const auto place = [&](Index own) { return reverses ? classes - 1 - own : own; };
  const double sign = reverses ? 1 : -1;
  const std::vector<ClassPair> pairs = class_pairs(classes);
  std::vector<double> rho(pairs.size());
  std::vector<double> slopes = rho;
  std::vector<double> offsets = rho;
  for (std::size_t k = 0; k < pairs.size(); ++k) {
    const ClassPair theirs =
        reverses ? ClassPair{place(pairs[k][1]), place(pairs[k][0])} : pairs[k];
    const auto at =
        std::size_t(std::lower_bound(pairs.begin(), pairs.end(), theirs) - pairs.begin());
    const Calibration calibration = parts.functions[k].calibration.value_or(Calibration{});
    rho[at] = -sign * parts.functions[k].b;
    slopes[at] = -calibration.slope;
    offsets[at] = -sign * calibration.offset;
  }
  std::vector<std::string> labels(classes);
  for (Index k = 0; k < classes; ++k) labels[place(k)] = parts.classes[k];

  std::vector<std::string> rows(classes);
  std::vector<std::size_t> counts(classes);
  for (const auto& [cells, coefficients] : lines) {
    const Index own = pairs[coefficients[0].index][coefficients[0].value > 0 ? 1 : 0];
    std::vector<double> slots(classes - 1);
    for (const auto& [k, value] : coefficients) {
      if (pairs[k][0] != own && pairs[k][1] != own) fail("a support row is of two classes.");
      slots[slot_of(place(own), place(pairs[k][0] + pairs[k][1] - own))] = sign * value;
    }
    rows[place(own)] += fmt::format("{}{}\n", fmt::join(slots, " "), cells);
    ++counts[place(own)];
  }
  const std::string calibration =
      parts.functions[0].calibration
          ? fmt::format("probA {}\nprobB {}\n", fmt::join(slopes, " "), fmt::join(offsets, " "))
          : "";
  return fmt::format("nr_class {}\ntotal_sv {}\nrho {}\nlabel {}\n{}nr_sv {}\nSV\n{}", classes,
                     lines.size(), fmt::join(rho, " "), fmt::join(labels, " "), calibration,
                     fmt::join(counts, " "), fmt::join(rows, ""));
}

}  // namespace

ModelParts read_libsvm_model(std::string_view text) {
  const Header header(text);
  const std::string_view type = header.word("svm_type");
  const std::size_t rows = peer_count(header.word("total_sv"), limits::rows);
  ModelParts parts;
  parts.kernel = kernel_of(header);
  if (type == "c_svc" || type == "nu_svc") {
    read_classes(header, text, rows, parts);
    return parts;
  }
  if (type != "one_class" && type != "epsilon_svr" && type != "nu_svr") {
    fail("the svm_type {} is not known.", quote(type));
  }
  parts.task = type == "one_class" ? Task::one_class : Task::regress;
  if (parts.task == Task::one_class) parts.classes = {"-1", "1"};
  DecisionFunction& f = parts.functions.emplace_back();
  f.b = -peer_number(header.word("rho"));
  f.coefficients = read_support_lines(text, rows, 1, parts);
  f.rows = all_indices(rows);
  return parts;
}

Conversion write_libsvm_model(const ModelParts& parts) {
  const PeerKernel kernel = peer_kernel(parts.kernel);
  const std::vector<SupportLine> lines = support_lines(parts, "LIBSVM");
  require_whole_labels(parts);
  constexpr std::array types{"c_svc", "epsilon_svr", "one_class"};
  Conversion result{fmt::format("svm_type {}\nkernel_type {}\n", types.at(std::size_t(parts.task)),
                                kernel_names.at(kernel.kind)),
                    common_notes(parts)};
  auto& [text, notes] = result;
  if (kernel.kind == 1) text += fmt::format("degree {}\n", kernel.degree);
  if (kernel.kind % 4 != 0) text += fmt::format("gamma {}\n", kernel.gamma);
  if (kernel.kind % 2 == 1) text += fmt::format("coef0 {}\n", kernel.coef0);
  if (parts.task != Task::classify) {
    text +=
        fmt::format("nr_class 2\ntotal_sv {}\nrho {}\nSV\n", lines.size(), -parts.functions[0].b);
    for (const auto& line : lines)
      text += fmt::format("{}{}\n", line.coefficients[0].value, line.cells);
    return result;
  }
  text += classes_text(parts, lines);
  if (parts.classes.size() > 2 && parts.ties == Ties::by_values) {
    notes.emplace_back(
        "on tied votes, LIBSVM takes the class that it lists first, so its label may differ "
        "there.");
  }
  if (parts.functions[0].calibration) {
    notes.emplace_back(
        "`svm-predict -b 1` takes its labels from the probabilities, so they may differ near a "
        "boundary.");
  }
  return result;
}

}  // namespace hullsvm
