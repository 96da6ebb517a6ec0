## Puzzles

puzzle-task = { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    } ходит и выигрывает
puzzle-daily = Задача дня
puzzle-grade = { $grade ->
    [easy] Лёгкая
    [medium] Средняя
   *[hard] Трудная
    }
puzzle-rating = Рейтинг { $rating }
puzzle-count = Решено { $solved } из { $total }
puzzle-streak = Серия { $streak }, рекорд { $best }
puzzle-days = Дней подряд: { $days }
puzzle-find = Найдите выигрывающую стенку: { $choice }
puzzle-practice = Попытка уже была, это тренировка: { $choice }
puzzle-right = Верно. Продолжайте: { $choice }
puzzle-won = Решено! { $progress }
puzzle-won-late = Решено, но в зачёт идёт только первая попытка. { $progress }
puzzle-refuted = Стенка { $wall } проигрывает. { $progress }
puzzle-solution = Решение. { $progress }
daily-puzzle-state = { $state ->
    [solved] Задача дня: решена
    [missed] Задача дня: не решена
   *[open] Задача дня
    }
filter-any-grade = По моему рейтингу
filter-any-role = Любая роль
filter-any-theme = Любая тема
legend-puzzle = Доведите игру до конца. В зачёт идёт только первая попытка: после неверного хода или просмотра решения задача не засчитывается.
key-puzzles = задачи
key-retry = ещё раз
key-next-puzzle = дальше
key-solution = решение
key-daily-puzzle = задача дня
key-puzzle-grade = другая сложность
key-puzzle-role = другая роль
key-puzzle-theme = другая тема
help-puzzle = Решать задачи. В конвейере — вывести ссылку на задачу и ваши результаты
arg-puzzle = Идентификатор задачи или ссылка на неё
arg-daily = Задача дня
arg-grade = easy, medium или hard. По умолчанию задачи подбираются по рейтингу
arg-solver = Кто ходит и выигрывает: gangster или sheriff
arg-theme = outside, tight_room, chase, keep_away, forced_line или cut
