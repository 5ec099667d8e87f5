"""Reading data files of every format, from the local disk or from HDFS."""
