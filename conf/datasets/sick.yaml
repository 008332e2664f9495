sick/train: {reader: sick, files: [sick/SICK_train.txt], scale: [1, 5]}
sick/trial: {reader: sick, files: [sick/SICK_trial.txt], scale: [1, 5]}
sick/test: {reader: sick, files: [sick/SICK_test_annotated.txt], scale: [1, 5]}
