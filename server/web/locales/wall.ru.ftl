## A tournament on the big screen, and its results

