// Programmers 1844 by the textbook, for a map of spaced digits.
#include <iostream>
#include <queue>
#include <utility>

constexpr int SIDE = 1000;
static int map[SIDE][SIDE], cells[SIDE][SIDE];
static const int down[4] = {1, 0, -1, 0}, across[4] = {0, 1, 0, -1};

int main() {
#ifdef UNSYNCED
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
#endif
    int rows, columns;
    std::cin >> rows >> columns;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) std::cin >> map[r][c];
    std::queue<std::pair<int, int>> queue;
    if (map[0][0] == 1) {
        cells[0][0] = 1;
        queue.push({0, 0});
    }
    for (; !queue.empty(); queue.pop()) {
        auto [row, column] = queue.front();
        if (row == rows - 1 && column == columns - 1) {
            std::cout << cells[row][column] << '\n';
            return 0;
        }
        for (int way = 0; way < 4; way++) {
            int r = row + down[way], c = column + across[way];
            if (r < 0 || r >= rows || c < 0 || c >= columns) continue;
            if (map[r][c] == 0 || cells[r][c] > 0) continue;
            cells[r][c] = cells[row][column] + 1;
            queue.push({r, c});
        }
    }
    std::cout << "-1\n";
}
