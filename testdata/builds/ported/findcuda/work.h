void start();
