## Puzzles

puzzle-how-sheriff = Вы — Шериф. Оставьте Гангстера без выхода. Нажмите на стенку.
puzzle-how-gangster = Вы — Гангстер. Оставьте Шерифа без выхода. Нажмите на стенку.
puzzle-solved-before = Эту задачу вы уже решили, теперь это тренировка.
puzzle-missed-before = С первой попытки она не решилась, теперь это тренировка.
puzzle-not-counted = В зачёт идёт только первая попытка.
puzzle-streak = { $count } подряд
next-puzzle = Следующая задача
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
mode-training = Задачи
mode-daily = Задача дня
mode-daily-solved = Задача дня: решена
mode-run = Забег
mode-mine = Мои

## The three-minute run

run-title = Забег на три минуты
run-rule-many = Решите как можно больше задач.
run-rule-harder = Сначала лёгкие, потом всё труднее.
run-rule-miss = Неверный ход стоит 10 секунд.
run-start = Начать
run-again = Ещё забег
run-stop = Закончить забег
run-leave = Решать без часов
run-best = рекорд { $count }
run-hit-about = Ещё одно очко.
run-miss = Мимо
run-miss-about = Минус 10 секунд.
run-record = Новый рекорд!
run-over = Забег окончен
run-last = Ваш последний забег
run-solved = { $count ->
    [one] Решена { $count } задача
    [few] Решены { $count } задачи
   *[many] Решено { $count } задач
    }.
run-best-is = Ваш рекорд — { $count }.
run-best-before = Прежний рекорд — { $count }.
run-missed = Над этими стоит подумать ещё
run-solved-list = Решены в этом забеге
