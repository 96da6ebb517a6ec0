## The analysis board

analysis-from-start = Поэтому на доске начальная позиция.
analysis-keys = Клавиши: ← и → листают ходы, ↑ и ↓ выбирают вариант. V показывает вердикты, C открывает комментарий, D включает рисование, P — вид для проектора.
projector = Для проектора
projector-leave = Выйти
save-picture = Сохранить картинку

## Verdicts

verdicts = Вердикты
verdicts-for = Стенки { $role ->
    [gangster] Гангстера
   *[sheriff] Шерифа
    }
deeper = Считать дольше
deeper-pending = Считаем…
best-line = Лучший вариант
verdict-wall = { $wall } → { $to }
verdict-wins = выигрыш
verdict-loses = проигрыш
verdict-wins-in = выигрыш за { $count }
verdict-loses-in = проигрыш за { $count }
verdict-wins-estimate = выигрыш?
verdict-loses-estimate = проигрыш?
verdict-proved = доказано
verdict-estimate = оценка
verdicts-proved = Все вердикты здесь доказаны: они верны при любой игре. Число — это ходы обоих игроков до конца партии.
verdicts-estimated = Доказанный вердикт верен при любой игре. Оценка получена из пробных партий и может быть ошибочной. Если считать дольше, её, возможно, удастся доказать.

## Comments and marks

comment = Написать
comment-here = Комментарий к этой позиции
draw = Рисовать
draw-done = Готово
draw-title = Рисуйте на доске
draw-note = Нажмите на комнату или стенку, чтобы отметить её, и ещё раз, чтобы стереть. Потяните — получится стрелка. Правая кнопка мыши рисует всегда.
erase = Стереть всё
colour = Цвет
colour-green = Зелёный
colour-red = Красный
colour-blue = Синий
colour-yellow = Жёлтый
marks-count = Пометки: { $count } из { $limit } возможных
mark-at = Что отметить
mark-to = Куда ведёт стрелка
mark-no-arrow = Без стрелки
mark-add = Поставить пометку
mark-remove = Убрать

## Studies

my-studies = Мои студии
study-save = Сохранить как студию
study-copy = Сохранить копию
study-create = Сохранить
study-title = Название студии
study-note = Студия сохраняется сама, а прочитать её может любой, у кого есть ссылка. В ней помещается до { $moves } ходов, у каждого — комментарий до { $comment } знаков.
study-saved = Сохранено
study-saving = Сохраняем…
study-unsaved = Не сохранено
study-kept-here = Пока изменения не сохранены, они остаются в этом браузере.

## Opening a record

record-note = В записи есть вся партия и её дом. Вставьте текст, выберите файл или перетащите его сюда. Можно открыть и zip-архив с записями, например партии турнира.
record-paste = Текст записи
record-open = Открыть
record-another = Открыть другую
record-choose = Выбрать запись
record-zip = Партий в архиве: { $count }
record-all = Все партии
record-damaged = Запись повреждена
record-unfinished = Эта партия не доиграна.
