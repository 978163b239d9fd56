// Subtract a square by the textbook table, which stops at the first winning move from each n.
#include <iostream>

constexpr int LARGEST = 1000000;
bool wins[LARGEST + 1];

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    for (int n = 1; n <= LARGEST; n++) {
        for (int root = 1; root * root <= n; root++) {
            if (!wins[n - root * root]) {
                wins[n] = true;
                break;
            }
        }
    }
    int n;
    while (std::cin >> n) {
        std::cout << (wins[n] ? "true\n" : "false\n");
    }
}
