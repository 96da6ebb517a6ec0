## Solving any position: a puzzle, a task of homework, or a step of the journey

puzzle-right = Верно. Продолжайте.
line-won = Решено!
line-refutation = Стенка { $wall } проигрывает. Вот как
line-solution = Решение
line-start = Исходная позиция. Листайте вперёд, чтобы увидеть ходы.
analyse-puzzle = Анализировать
show-solution = Показать решение

