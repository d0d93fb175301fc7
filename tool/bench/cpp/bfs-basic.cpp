// Breadth-first order by the textbook, over a vector of vectors.
#include <iostream>
#include <queue>
#include <vector>

int main() {
#ifdef UNSYNCED
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
#endif
    int vertices, start;
    std::cin >> vertices >> start;
    std::vector<std::vector<int>> graph(vertices);
    for (auto &neighbours : graph) {
        int count;
        std::cin >> count;
        neighbours.resize(count);
        for (int &next : neighbours) std::cin >> next;
    }
    std::vector<bool> seen(vertices);
    std::queue<int> queue;
    seen[start] = true;
    for (queue.push(start); !queue.empty(); queue.pop()) {
        std::cout << queue.front() << '\n';
        for (int next : graph[queue.front()]) {
            if (seen[next]) continue;
            seen[next] = true;
            queue.push(next);
        }
    }
}
