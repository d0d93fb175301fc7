/* Thinks of a number. A case has the largest number, the secret, and how many guesses are allowed. */

#include <stdio.h>
#include <string.h>

static int is_found(const char *path) {
    int most, secret, guesses, guess;
    FILE *file = fopen(path, "r");
    if (!file) return 0;
    int read = fscanf(file, "%d %d %d", &most, &secret, &guesses);
    fclose(file);
    if (read != 3) return 0;

    printf("%d\n", most);
    while (fflush(stdout) == 0 && guesses-- > 0 && scanf("%d", &guess) == 1) {
        puts(guess < secret ? "higher" : guess > secret ? "lower" : "correct");
        if (guess == secret) return 1;
    }
    return 0;
}

int main(int count, char **args) {
    /* Kattis passes a folder for feedback, and has exit statuses of its own. */
    int is_kattis = count > 3 && args[3][strlen(args[3]) - 1] == '/';
    return (is_kattis ? 42 : 0) + !is_found(args[1]);
}
