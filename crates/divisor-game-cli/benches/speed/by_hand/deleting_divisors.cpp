// Codeforces 1537D by its known law: the first player wins when n is even and not an odd power of 2.
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    long long n;
    while (std::cin >> n) {
        bool odd_power_of_two = __builtin_popcountll(n) == 1 && __builtin_ctzll(n) % 2 == 1;
        bool wins = n > 1 && n % 2 == 0 && !odd_power_of_two;
        std::cout << (wins ? "true\n" : "false\n");
    }
}
