#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace hullsvm;
  return fuzz::feed(bytes, size, [](const std::string& text) {
    const Model model = parse_model(text, "input");
    const Dataset rows = make_unlabelled_dataset(Matrix::from_rows({{1, 2}, {0, -3}}).to_sparse());
    model.predict(rows);
    if (model.parts().functions[0].calibration) model.probabilities(rows);
    convert(model, static_cast<ModelFormat>(text.size() % 3));
  });
}
