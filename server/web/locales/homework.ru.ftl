## Homework

homework-note = Соберите задачи и позиции из партий в задание. Отправьте ссылку, покажите QR-код или распечатайте его — и смотрите, кто что решил.
homework-about = Автор задания — { $name }. { $count ->
    [one] { $count } задача
    [few] { $count } задачи
   *[many] { $count } задач
    }
count-tasks = { $count ->
    [one] { $count } задача
    [few] { $count } задачи
   *[many] { $count } задач
    }
count-pupils = приступили: { $count }
solved-of = Решено: { $solved } из { $total }
started-sets = Задания, которые вы решаете
new-set = Новое задание
make-set = Создать задание
set-title = Название задания
your-set = Ваше задание
set-due = Срок сдачи (необязательно)
set-note = Пояснение для учеников (необязательно)
save-set = Сохранить
set-saved = Сохранено.
set-is-due = Срок: { $day }
set-was-due = Срок прошёл: { $day }
delete-set = Удалить задание
delete-set-question = Удалить это задание и все результаты в нём?
guest-author = Вы гость, поэтому результаты видны только в этом браузере. С аккаунтом они доступны на любом устройстве.
set-tasks = Задачи
task-number = Задача { $number }
task-of = Задача { $number } из { $total }
task-withheld = { $why ->
    [house_sealed] Скрыта, пока в её доме идёт рейтинговая дуэль или турнир.
   *[other] Её дом больше недоступен.
    }
no-tasks = В нём пока нет задач.
no-tasks-note = Задач пока нет. Добавьте готовые здесь или откройте нужную позицию в оконченной партии и добавьте её оттуда.
more-tasks-note = Чтобы добавить любую другую позицию, перейдите к ней в разборе оконченной партии или на доске анализа.
add-puzzles = Добавить задачи
add-task = Добавить
task-added = Добавлена
set-before = Задавали { $day }
every-wall-wins = Здесь выигрывает любая стенка: первым ходом ошибиться нельзя.
picking-done = Готово
remove = Убрать
remove-task = Убрать задачу { $number }
remove-task-question = Убрать задачу { $number } и все результаты по ней?
share-set = Поделиться
share-set-note = Задание откроет любой, у кого есть эта ссылка. Аккаунт не нужен.
set-link = Ссылка на задание

## For a class

page-set-homework = Новое задание
usual-set-title = Задание от { $day }
give-set = Задать классу
back-to-own-class = Класс: { $name }
class-set-note = Ученики класса найдут задание на своей главной странице. Больше никто его не откроет.

## Adding a position

which-set = Задание
assign-note = У того, чей ход, должен быть выигрыш. Ученики увидят дом и сделанные ходы, но не узнают, кто играл.
added-to = Добавлено. Теперь в задании { $count ->
    [one] { $count } задача:
    [few] { $count } задачи:
   *[many] { $count } задач:
    }
assign-back = Назад к доске
back-to-puzzle = Назад к задаче

## Doing it

start-set = Начать
start-set-note = Автор задания увидит это имя, решённые вами задачи и неверные стенки, которые вы пробовали.
continue-set = Продолжить
late-work-note = Решать ещё можно, но учитель увидит опоздание.
next-task = Следующая задача
back-to-set = Назад к заданию
task-hint = { $state ->
    [teacher] Это ваше задание, поэтому попытки не записываются.
    [solved] Вы её уже решили.
    [shown] Вы видели решение, теперь это тренировка.
   *[trying] Найдите выигрывающую стенку и доиграйте до конца.
    }
task-not-counted = Вы видели решение, поэтому она не в зачёт.
look-question = Если посмотреть решение, задача не будет засчитана. Показать?

## Results

set-results = Результаты
no-pupils = Пока никто не приступил. Результаты появятся здесь сами.
no-class-pupils = В классе пока нет учеников.
not-started = не начато
pupil-name = Имя
pupil-account = Аккаунт
pupil-solved = Решено
solved-by = Решили
task-slips = Задача { $number }: неверные стенки
work-state = { $state ->
    [solved] решена
    [shown] открыто решение
   *[trying] пока не решена
    }
work-late = { $state }, после срока
late-short = поздно
work-slip = { $turn ->
    [1] стенка { $wall }
   *[other] стенка { $wall } на ходу { $turn }
    }
slip-short = { $turn ->
    [1] { $wall }
   *[other] { $wall } ({ $turn })
    }
results-legend = ✓ решена, ✗ пока не решена, ? открыто решение. Мелкие числа — неверные стенки: 7 (2) значит «стенка 7 на втором ходу ученика».
download-results = Скачать в CSV
remove-pupil = Убрать: { $name }
remove-pupil-question = Убрать из задания участника «{ $name }» и его результаты?
clear-work = Убрать результаты: { $name }
clear-work-question = Убрать все результаты ученика «{ $name }» в этом задании? Его можно будет решить заново.

## On paper

with-answers = С ответами
paper-name = Имя:
paper-task = В каждой позиции запишите номер стенки, которая выигрывает. Гангстер носит маску, а Шериф — шляпу со звездой. Стенка без номера уже пройдена.
paper-wall = Стенка:
paper-answers = Ответы: { $title }
paper-winning = { $count ->
    [1] Стенка { $walls }.
   *[other] Любая из стенок { $walls }.
    }
paper-line = Лучшая игра:
