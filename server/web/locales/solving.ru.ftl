## Solving any position: a puzzle, a task of homework, or an exercise of the course

puzzle-right = Верно. Продолжайте.
line-won = Решено!
line-refutation = Стенка { $wall } проигрывает. Вот как
line-solution = Решение
line-start = Исходная позиция. Листайте вперёд, чтобы увидеть ходы.
show-solution = Показать решение

