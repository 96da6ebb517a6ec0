## What a player keeps getting wrong. A teacher reads these too, so most do not say "you".

page-insights = В чём я ошибаюсь?
insights-of-pupil = Ошибки в партиях
insights-more = Подробнее
insights-see-example = Посмотреть пример
insights-play = Сыграть партию
insights-about = Здесь учтены 200 ваших последних партий. Считаются только ошибки, доказанные движком, а ходы форы не в счёт. Эту страницу видите только вы. Если вы в классе, учителя видят то же самое по партиям, сыгранным в нём.
insights-commonest = { $total ->
    [1] Упущена одна победа. Причина: «{ $fault }».
   *[other] Самая частая ошибка — «{ $fault }». Так упущено побед: { $count } из { $total }.
    }
insights-not-yet = Идёт разбор партий. Всё найденное появится здесь.
insights-no-games = Пока нет законченных партий, на которых можно учиться.
insights-flawless = Не упущено ни одной победы.
insights-no-chances = Выигранных позиций пока не было, так что и упускать было нечего.
insights-counted = Учтено партий: { $counted }.
insights-to_come = Ждут разбора: { $to_come }.
insights-sealed = Из них отложено до конца дуэли или тура в том же доме: { $sealed }.
insights-proving = Первые ходы ещё просчитываются: { $proving }.
insights-partial = Не просчитаны целиком из-за размера дома: { $partial }.
insights-by-role = По ролям
insights-by-reason = По причинам
insights-over-time = Со временем
insights-not-played = партий пока нет
insights-rate = { $chances ->
    [0] выигранных позиций пока не было
    [one] победа упущена в { $mistakes } из { $chances } выигранной позиции ({ $percent }%)
   *[other] победа упущена в { $mistakes } из { $chances } выигранных позиций ({ $percent }%)
    }
insights-as = { $count } за { $role ->
    [gangster] Гангстера
   *[sheriff] Шерифа
    }
insights-example = { $house }, ход { $ply }
trend-too-few = График появится после восьми партий, в которых была выигранная позиция.
trend-halves = В ранних партиях — { $before }%, в недавних — { $now }%.
trend-about = Доля ходов в выигранной позиции, упустивших победу. Чем ниже, тем лучше.
trend-point = { $from } — { $to }: { $mistakes } из { $chances }

fault-caught = Ход в руки Шерифу
fault-caught-advice = Прежде чем пройти сквозь стенку, посмотрите, кто за ней.
fault-no_way_out = Комната без выхода
fault-no_way_out-advice = Считайте целые стенки комнаты до того, как войти. Одна из них уйдёт на вход.
fault-one_way_out = Расчёт на единственный выход
fault-one_way_out-advice = Две стенки в одну комнату — это один выход, и соперник может успеть туда первым.
fault-dead_ends = Впереди одни тупики
fault-dead_ends-advice = Загляните на комнату вперёд: есть ли оттуда путь дальше?
fault-cut_off = Путь отрезан
fault-cut_off-advice = Когда дом вот-вот распадётся надвое, посчитайте, чья дорога окажется длиннее.
fault-forced = Цепочка вынужденных ходов
fault-forced-advice = Если выбора дальше не будет, мысленно пройдите всю цепочку до конца.
fault-winning_reply = Не замечен сильный ответ
fault-winning_reply-advice = Коротким правилом это не объяснить. Перед ходом ищите лучший ответ соперника.
fault-unknown = Другая причина
fault-unknown-advice = Что пошло не так, покажет разбор партии.

## Missed wins as puzzles

missed-wins = Задачи из упущенных побед
missed-wins-solve = Решать задачи
missed-wins-progress = { $failed ->
    [0] Осталось решить: { $open }. Решено: { $solved }.
   *[other] Осталось решить: { $open }. Решено: { $solved }. Вернутся позже: { $failed }.
    }
missed-wins-none = Если в партии вы упустите победу, эта позиция вернётся сюда как задача. Пока таких нет.
missed-wins-done = Вы решили их все. Новые появятся из ваших следующих партий.
missed-wins-due = Пока это всё. Нерешённые задачи вернутся, первая — { $time }.
missed-wins-sealed = Остальные задачи — в доме, где идёт дуэль или тур. Они откроются, когда игра закончится.
missed-win-game = Из вашей партии: { $house }, { $date }
missed-win-hint = { $state ->
    [solved] Эту задачу вы уже решили, теперь это тренировка.
    [failed] Это тренировка. Позже задача вернётся для новой попытки.
   *[open] В партии вы выбрали стенку { $played } и упустили победу. Найдите ход лучше.
    }
