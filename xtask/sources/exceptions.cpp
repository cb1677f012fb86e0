// The standard library's regular expressions: many functions, and many landing pads.
#include <iostream>
#include <map>
#include <regex>

int main(int count, char **words) {
  std::map<std::string, int> found;
  for (int i = 2; i < count; i++) {
    try {
      std::cmatch match;
      if (std::regex_search(words[i], match, std::regex(words[1]))) found[match.str()]++;
    } catch (const std::regex_error &error) {
      std::cerr << error.what() << '\n';
    }
  }
  for (const auto &[text, times] : found) std::cout << text << ' ' << times << '\n';
}
