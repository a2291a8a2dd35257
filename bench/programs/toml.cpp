// Parse, edit and print TOML: variants, smart pointers, string streams and a recursive parser.
#include <iostream>
#include <toml++/toml.h>

int main() {
  toml::table config = toml::parse(R"(
    name = "pump"
    started = 1987-07-05T17:45:00Z
    [[stage]]
    limits = { low = 0.5, high = 0x20 }
    tags = ["a", "b"]
  )");
  config.insert_or_assign("spare", toml::array{1, 2.5, "three"});
  std::cout << config.at_path("stage[0].limits.high") << '\n'
            << config << '\n'
            << toml::json_formatter{config} << '\n'
            << toml::yaml_formatter{config} << '\n';
}
