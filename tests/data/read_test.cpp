#include <fmt/format.h>

#include "support/helpers.hpp"

namespace hullsvm::testing {

TEST_CASE("a table as people save it reads as the clean one", "[data]") {
  const std::string text = GENERATE(
      "1.5,-2,a\n3,4000.25,b\n", "x,y,c\n1.5,-2,a\n3,4000.25,b",
      "\xEF\xBB\xBFx,y,c\r\n1.5,-2,a\r\n3,4000.25,b\r\n", "x,y,c\r1.5,-2,a\r3,4000.25,b\r",
      "\"x\",\"y\",\"c\"\n\"1.5\",\"-2\",\"a\"\n\"3\",\"4,000.25\",\"b\"\n",
      " x , y , c \n 1.5 , -2 , a \n +3 , 4.00025e3 , b \n", "x;y;c\n1,5;-2;a\n3;4.000,25;b\n",
      "x\ty\tc\n1,5\t-2\ta\n3\t4000,25\tb\n", "1.5   -2 a\n  3 4000.25\tb\n",
      "x,y,c\n\n1.5,-2,a\n,,\n3,4000.25,b\n\n\n", "My data\n\nx,y,c\n1.5,-2,a\n3,4000.25,b\n",
      "Run 7,,\nx,y,c\n1.5,-2,a\n3,4000.25,b\n", "Exported,2024\nx,y,c\n1.5,-2,a\n3,4000.25,b\n",
      "sep=;\nx;y;c\n1,5;-2;a\n3;4000,25;b\n", ",x,y,c\n0,1.5,-2,a\n1,3,4000.25,b\n",
      "\"\",\"x\",\"y\",\"c\"\n\"1\",1.5,-2,\"a\"\n\"2\",3,4000.25,\"b\"\n",
      "\"x\" \"y\" \"c\"\n\"1\" 1.5 -2 \"a\"\n\"2\" 3 4000.25 \"b\"\n",
      ",0,1,2\n0,1.5,-2,a\n1,3,4000.25,b\n", "x,y,c,\n1.5,-2,a,\n3,4000.25,b,\n",
      "# x,y,c\n1.5,-2,a\n# a remark\n3,4000.25,b\n",
      "\"x\n(cm)\",y,c\n3/2,\xE2\x88\x92"
      "2,a\n3,4000.25,b\n",
      "a 1:1.5 2:-2\nb qid:3 2:4000.25 1:3 # a remark\n");
  INFO(text);
  const Dataset data = from_text(text);
  CHECK(data.features.to_dense() == Matrix::from_rows({{1.5, -2}, {3, 4000.25}}));
  CHECK(data.classes == std::vector<std::string>{"a", "b"});
  CHECK(data.exact_cell(0, 0) == fraction("3/2"));
  CHECK(data.exact_cell(1, 1) == fraction("16001/4"));
}

TEST_CASE("an ambiguous or broken table is refused with the cause", "[data]") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"0,1,2\n5,6,1\n7,8,0\n", "f:1: this first row counts 0, 1, ..."},
      {"x\ty\tc\n1,234\t2\ta\n3\t4\tb\n", "--decimal"},
      {"x;y;c\n1,5;2;a\n1.234;4;b\n", "f:3: column \"x\" is \"1.234\""},
      {"1,two,a\n3,4,b\n5,6,a\n", "f:1: column 2 is \"two\""},
      {"1,2\n3,4,b\n5,6,a\n", "f:1: this row has 2 columns"},
      {"NA,NA,a\n3,4,b\n5,6,a\n", "f:1: column 1 has no value"},
      {"x,c\nabc,a\n3,b\n5,a\n", "f:2: column \"x\" is \"abc\""},
      {"x,y,c\n1,2,a\n3,4,b,9\n", "f:3: this row has 4 columns"},
      {"x,y,c\n1,2,a\n3,4,\n", "f:3: column \"c\" has no value"},
      {"x,y,c\n1,2,a\n3,4,\"b\n5,6,a\n", "f:3: a quote is never closed"},
      {"name,x,c\nAl,1,a\nBo,2,b\n", "--features x"},
      {"x,y,c\n1,2,caf\xE9\n3,4,b\n", "--encoding"},
      {std::string("\xFF\xFE"
                   "1\0,\0"
                   "2\0",
                   8),
       "--encoding utf-16"},
      {"1 1:2 1:3\n", "f:1: feature 1 occurs twice"},
      {"1 1:2\n1:3 2:4\n", "f:2: the line starts with"},
      {"1 1:2\n-1 1:0,5\n", "f:2: feature 1 is \"0,5\""},
  }));
  CHECK_THROWS_WITH(from_text(text), mentions(message));
}

TEST_CASE("options settle what a file leaves open", "[data]") {
  CHECK(from_text("0,1,2\n5,6,1\n", {.header = true}).rows() == 1);
  CHECK(from_text("0,1,2\n5,6,1\n", {.header = false}).rows() == 2);
  CHECK(from_text("1,234\ta\n", {.decimal = ','}).features.values()[0] == 1.234);
  CHECK(from_text("1,234\ta\n", {.decimal = '.'}).features.values()[0] == 1234);
  CHECK(from_text("1,caf\xE9\n", {.encoding = "latin1"}).classes[0] == "caf\xC3\xA9");
}

TEST_CASE("labels equal as numbers are one class, in numeric order", "[data]") {
  const Dataset data = from_text("5,10\n6,+9\n7,9.0\n8,1e1\n");
  CHECK(data.classes == std::vector<std::string>{"9", "10"});
  CHECK(data.labels == std::vector<Index>{1, 0, 0, 1});
}

TEST_CASE("rows that are left out keep the others' numbers", "[data]") {
  const Dataset data =
      from_text("c,w,x\na,1,1\nb,2,junk\nc,3,3\n\na,4,NA\nc,5,5\n",
                {.label = "c", .weight = "2", .classes = {"c", "a"}, .drop_missing = true});
  CHECK(data.row_numbers == std::vector<Index>{1, 3, 5});
  CHECK(data.row_weights == std::vector<double>{1, 3, 5});
  CHECK(data.classes == std::vector<std::string>{"c", "a"});
  CHECK(data.rows_left_out == 2);
}

TEST_CASE("sparse rows may have costs and no features", "[data]") {
  const Dataset data = from_text("# title\n0\n1 cost:2.5 3:1\n0 1:1\n");
  CHECK(data.row_weights == std::vector<double>{1, 2.5, 1});
  CHECK(data.features.to_dense() == Matrix::from_rows({{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}));
}

TEST_CASE("every cell means exactly what is written, over many blocks", "[data]") {
  Random random(7);
  std::vector<std::pair<Integer, int>> written;
  std::string text = "x,note,c\n";
  for (int i = 0; i < 120'000; ++i) {
    std::string digits = std::to_string(random.between(1, 9));
    const int kind = random.between(0, 9);  // Runs of 0s and 9s sit beside powers of ten.
    for (int k = random.between(0, 22); k > 0; --k) {
      digits += kind == 0 && k > 2   ? '0'
                : kind == 1 && k > 2 ? '9'
                                     : static_cast<char>('0' + random.between(0, 9));
    }
    const int exponent = i % 100 == 0 ? random.between(-345, 280) : random.between(-25, 5);
    written.emplace_back(Integer(digits), exponent);
    text += fmt::format("-{}e{},\"a,\n\"\"b\",{}\n", digits, exponent, i % 2);
  }
  const Dataset data = from_text(text, {.features = {"x"}});
  REQUIRE(data.rows() == written.size());
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < data.rows(); ++i) {
    const auto& [digits, exponent] = written[i];
    const Rational power{pow(Integer(10), static_cast<unsigned>(std::abs(exponent)))};
    const Rational value = exponent >= 0 ? -digits * power : -digits / power;
    const double rounded = data.features.values()[i];
    wrong +=
        data.exact_cell(i, 0) != value || (std::isnormal(rounded) && to_double(value) != rounded)
            ? 1
            : 0;
  }
  CHECK(wrong == 0);
  CHECK_THROWS_WITH(from_text(text + "oops,,1\n", {.features = {"x"}}), mentions("f:240002:"));
}

}  // namespace hullsvm::testing
