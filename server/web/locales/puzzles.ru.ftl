## Puzzles

puzzle-hint = Выигрывает только одно направление. Найдите его и доведите игру до конца.
puzzle-solved-before = Эту задачу вы уже решили, теперь это тренировка.
puzzle-missed-before = С первой попытки она не решилась, теперь это тренировка.
puzzle-not-counted = В зачёт идёт только первая попытка.
next-puzzle = Следующая задача
daily-puzzle = Задача дня
daily-button = { $state ->
    [true] Задача дня: решена
    [false] Задача дня: не решена
   *[null] Задача дня
    }
carry-over-later = Задачи, решённые на этом устройстве, сейчас не удалось добавить к вашим результатам. Они сохранены до следующего раза.
progress-rating = Рейтинг в задачах
progress-solved = Решено
progress-streak = Серия
progress-days = Дней подряд
progress-of = из { $total }
progress-best = рекорд { $count }
puzzle-grade = Сложность
puzzle-role = Роль
puzzle-theme = Тема
grade-mine = По рейтингу
grade-any = Любая
grade-easy = Лёгкие
grade-medium = Средние
grade-hard = Трудные
grade-easy-one = лёгкая
grade-medium-one = средняя
grade-hard-one = трудная
role-either = Любая
theme-any = Любая
theme-outside-about = Выигрывающий ход ведёт из дома.
theme-tight_room-about = После выигрывающего хода стенок остаётся меньше, чем после проигрывающего.
theme-chase-about = Шериф выигрывает, заходя к Гангстеру.
theme-keep_away-about = Шериф может пойти за Гангстером, но это проигрывает.
theme-forced_line-about = У защиты ни разу нет выбора, куда идти.
theme-cut-about = Пути между игроками не остаётся, и побеждает тот, чья дорога длиннее.

