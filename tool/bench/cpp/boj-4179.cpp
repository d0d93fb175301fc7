// BOJ 4179 by the textbook: flood the fire into one table, then the runner into another.
#include <iostream>
#include <queue>
#include <string>
#include <utility>

constexpr int SIDE = 1000;
static std::string maze[SIDE];
static int burns[SIDE][SIDE], arrives[SIDE][SIDE];
static const int down[4] = {1, 0, -1, 0}, across[4] = {0, 1, 0, -1};

int main() {
#ifdef UNSYNCED
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
#endif
    int rows, columns;
    std::cin >> rows >> columns;
    std::queue<std::pair<int, int>> fire, runner;
    for (int r = 0; r < rows; r++) {
        std::cin >> maze[r];
        for (int c = 0; c < columns; c++) {
            burns[r][c] = maze[r][c] == 'F' ? 0 : -1;
            arrives[r][c] = maze[r][c] == 'J' ? 0 : -1;
            if (maze[r][c] == 'F') fire.push({r, c});
            if (maze[r][c] == 'J') runner.push({r, c});
        }
    }
    for (; !fire.empty(); fire.pop()) {
        auto [row, column] = fire.front();
        for (int way = 0; way < 4; way++) {
            int r = row + down[way], c = column + across[way];
            if (r < 0 || r >= rows || c < 0 || c >= columns) continue;
            if (maze[r][c] == '#' || burns[r][c] >= 0) continue;
            burns[r][c] = burns[row][column] + 1;
            fire.push({r, c});
        }
    }
    for (; !runner.empty(); runner.pop()) {
        auto [row, column] = runner.front();
        int minute = arrives[row][column] + 1;
        for (int way = 0; way < 4; way++) {
            int r = row + down[way], c = column + across[way];
            if (r < 0 || r >= rows || c < 0 || c >= columns) {
                std::cout << minute << '\n';
                return 0;
            }
            if (maze[r][c] == '#' || arrives[r][c] >= 0) continue;
            if (burns[r][c] >= 0 && burns[r][c] <= minute) continue;
            arrives[r][c] = minute;
            runner.push({r, c});
        }
    }
    std::cout << "IMPOSSIBLE\n";
}
