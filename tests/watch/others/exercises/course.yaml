title: Other labs
